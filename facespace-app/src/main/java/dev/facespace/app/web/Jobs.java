package dev.facespace.app.web;

import dev.facespace.app.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs a few jobs at once, and remembers the latest of each kind in memory. Thread-safe. */
final class Jobs implements AutoCloseable {
  private static final int KEPT_OF_A_KIND = 8;
  private static final int CLOSING_SECONDS = 30;

  /** Reads what a task needs from its request. */
  interface Preparation {
    Job.Task prepare() throws IOException;
  }

  private final Function<Throwable, Problem> explain;
  private final Semaphore places = new Semaphore(Limits.JOBS);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Deque<Job> newestFirst = new ArrayDeque<>();
  private long lastId;

  Jobs(Function<Throwable, Problem> explain) {
    this.explain = explain;
  }

  List<Route> routes() {
    return List.of(
        Route.get(
            "/api/jobs",
            call ->
                call.reply(Json.object().put("jobs", all().stream().map(Job::toJson).toList()))),
        Route.get("/api/jobs/{job}", call -> call.reply(describe(named(call)))),
        Route.change("/api/jobs/{job}/cancel", call -> named(call).cancel()),
        Route.delete(
            "/api/jobs/{job}",
            call -> {
              discard(named(call));
              call.done();
            }));
  }

  /** The state is read first, so that a job which has ended shows all of its results. */
  private static Json describe(Job job) {
    return job.toJson().putAll(job.task().results());
  }

  /** Starts a job and answers 202. When too many are running, the request is refused unread. */
  void start(Call call, Preparation preparation) {
    if (!places.tryAcquire()) {
      throw Limits.busy();
    }
    boolean started = false;
    try {
      Job job = add(preparation.prepare());
      threads.execute(
          () -> {
            job.run(explain);
            places.release();
          });
      started = true;
      accept(call, job);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!started) {
        places.release();
      }
    }
  }

  /** Answers with the running job of this task's kind, or else starts the task. */
  synchronized void join(Call call, Job.Task task) {
    ofKind(task)
        .filter(job -> job.isRunning() && !job.isCancelled())
        .findFirst()
        .ifPresentOrElse(job -> accept(call, job), () -> start(call, () -> task));
  }

  private static void accept(Call call, Job job) {
    call.context().status(202).header("Location", "/api/jobs/" + job.id());
    call.reply(describe(job));
  }

  private synchronized Job add(Job.Task task) {
    ofKind(task).filter(job -> !job.isRunning()).skip(KEPT_OF_A_KIND - 1).forEach(this::discard);
    Job job = new Job(++lastId, task);
    newestFirst.addFirst(job);
    return job;
  }

  private Stream<Job> ofKind(Job.Task task) {
    return all().stream().filter(job -> job.task().kind().equals(task.kind()));
  }

  private synchronized void discard(Job job) {
    job.cancel();
    newestFirst.remove(job);
  }

  synchronized void discardEnded() {
    newestFirst.removeIf(job -> !job.isRunning());
  }

  private synchronized List<Job> all() {
    return List.copyOf(newestFirst);
  }

  private Job named(Call call) {
    long id = call.id("job");
    return all().stream().filter(job -> job.id() == id).findFirst().orElseThrow(Jobs::gone);
  }

  /** The task of the job that the request names. */
  <T extends Job.Task> T task(Call call, Class<T> kind) {
    return Optional.of(named(call).task())
        .filter(kind::isInstance)
        .map(kind::cast)
        .orElseThrow(Jobs::gone);
  }

  private static Problem gone() {
    return new Problem(404, "There is no such job, or it is no longer kept. Start it again.");
  }

  /** Cancels the jobs, and waits for them to tidy up. */
  @Override
  public void close() {
    all().forEach(Job::cancel);
    threads.shutdown();
    try {
      threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
