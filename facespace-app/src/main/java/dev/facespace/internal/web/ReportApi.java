package dev.facespace.internal.web;

import dev.facespace.app.report.Report;
import dev.facespace.gallery.Gallery;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the gallery's report as a job, and gives out the finished page. */
record ReportApi(Gallery gallery, Jobs jobs) {
  List<Route> routes() {
    return List.of(
        Route.post(
            "/api/reports", call -> Jobs.accept(call, jobs.join(Job.Kind.REPORT, new Writing()))),
        Route.get("/api/reports/{job}", this::send));
  }

  private void send(Call call) {
    Report report = jobs.task(call, Writing.class).report;
    if (report == null) {
      throw new Problem(409, "The report is not finished. Its job says why.");
    }
    String page = report.html(call.choice("theme", Report.Theme.SYSTEM));
    call.context().header("Content-Security-Policy", Report.contentSecurityPolicy());
    call.reply("text/html; charset=utf-8", page.getBytes(StandardCharsets.UTF_8));
  }

  private final class Writing implements Job.Task {
    private volatile @Nullable Report report;

    @Override
    public void run(Job job) {
      report = Report.of(gallery, Report.USUAL_FOLDS, job);
    }
  }
}
