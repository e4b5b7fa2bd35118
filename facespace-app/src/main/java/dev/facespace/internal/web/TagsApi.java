package dev.facespace.internal.web;

import dev.facespace.album.Tagging;
import dev.facespace.internal.output.Json;
import java.util.List;

/** Writes the album's names to sidecars as a job, or counts what that would write. */
final class TagsApi {
  private final Library library;
  private final Jobs jobs;

  TagsApi(Library library, Jobs jobs) {
    this.library = library;
    this.jobs = jobs;
  }

  List<Route> routes() {
    return List.of(Route.post("/api/album/tags", this::start));
  }

  private void start(Call call) {
    Tagging sure = Tagging.of(library.gallery()).within(library.requiredFolder());
    Writing task =
        new Writing(call.flag("all") ? sure.withUnsureNames() : sure, call.flag("dryRun"));
    Jobs.accept(call, jobs.start(() -> task));
  }

  private static final class Writing implements Job.Task {
    private final Tagging tagging;
    private final boolean isDryRun;
    private volatile Tagging.Result result = new Tagging.Result(List.of(), 0, 0);

    Writing(Tagging tagging, boolean isDryRun) {
      this.tagging = tagging;
      this.isDryRun = isDryRun;
    }

    @Override
    public String kind() {
      return "tags";
    }

    @Override
    public void run(Job job) {
      result = isDryRun ? tagging.dryRun(job) : tagging.write(job);
    }

    @Override
    public Json results() {
      Tagging.Result known = result;
      return Json.object()
          .put("dryRun", isDryRun)
          .put("written", known.written().size())
          .put("unchanged", known.unchanged())
          .put("unsure", known.unsure());
    }
  }
}
