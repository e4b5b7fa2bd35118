package dev.facespace.app.web;

import dev.facespace.app.Json;
import dev.facespace.app.report.Report;
import dev.facespace.gallery.Gallery;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the gallery's report as a job, and gives out the finished page. */
final class ReportApi {
  private final Gallery gallery;
  private final Jobs jobs;

  ReportApi(Gallery gallery, Jobs jobs) {
    this.gallery = gallery;
    this.jobs = jobs;
  }

  List<Route> routes() {
    return List.of(
        Route.post("/api/reports", call -> jobs.join(call, new Writing())),
        Route.get("/api/reports/{job}", this::send));
  }

  private void send(Call call) {
    String page = jobs.task(call, Writing.class).page;
    if (page == null) {
      throw new Problem(409, "The report is not finished. Its job says why.");
    }
    call.context().header("Content-Security-Policy", Report.contentSecurityPolicy());
    call.reply("text/html; charset=utf-8", page.getBytes(StandardCharsets.UTF_8));
  }

  private final class Writing implements Job.Task {
    private volatile @Nullable String page;

    @Override
    public String kind() {
      return "report";
    }

    @Override
    public void run(Job job) {
      page = Report.of(gallery, Report.USUAL_FOLDS, job).html();
    }

    @Override
    public Json results() {
      return Json.object();
    }
  }
}
