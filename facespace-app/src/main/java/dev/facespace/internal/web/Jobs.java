package dev.facespace.internal.web;

import dev.facespace.internal.output.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs a few jobs at once, and remembers the latest of each kind in memory. Thread-safe. */
final class Jobs implements AutoCloseable {
  private static final int CLOSING_SECONDS = 30;

  /** So many ended jobs of a kind are remembered. */
  private static final int KEPT = 8;

  /** A day's clips from a door camera, and some tens of megabytes of snapshots. */
  private static final int CLIPS_KEPT = 100;

  private final Function<Throwable, Problem> explain;
  private final Semaphore places = new Semaphore(Limits.JOBS);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Deque<Job> newestFirst = new ArrayDeque<>();
  private final AtomicLong news = new AtomicLong();

  /** It starts anywhere, so that an address from before a restart never leads to another job. */
  private long lastId = ThreadLocalRandom.current().nextInt(1_000_000_000);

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
        Route.delete("/api/jobs/{job}", call -> discard(named(call))));
  }

  /** The state is read first, so that a job which has ended shows all of its results. */
  private static Json describe(Job job) {
    return job.toJson().putAll(job.task.results());
  }

  /** Every clip's job, and the newest of each other kind, without their larger results. */
  List<Json> latest() {
    Set<Job.Kind> kinds = new HashSet<>();
    return all().stream()
        .filter(job -> job.kind == Job.Kind.VIDEO || kinds.add(job.kind))
        .map(job -> job.toJson().putAll(job.task.summary()))
        .toList();
  }

  /** Counts the changes to results that are held in memory. */
  long news() {
    return news.get();
  }

  void announce() {
    news.incrementAndGet();
  }

  /** When too many jobs are running, this refuses before anything is prepared. */
  Job start(Job.Kind kind, Supplier<Job.Task> preparation) {
    if (!places.tryAcquire()) {
      throw Limits.busy();
    }
    try {
      Job job = add(kind, preparation.get());
      threads.execute(
          () -> {
            job.run(explain);
            places.release();
          });
      return job;
    } catch (RuntimeException | Error e) {
      places.release();
      throw e;
    }
  }

  /** The running job of this kind, or else a new one for the task. */
  synchronized Job join(Job.Kind kind, Job.Task task) {
    return running(kind).orElseGet(() -> start(kind, () -> task));
  }

  Optional<Job> running(Job.Kind kind) {
    return ofKind(kind).filter(job -> job.isRunning() && !job.isCancelled()).findFirst();
  }

  /** Answers 202 with the job. */
  static void accept(Call call, Job job) {
    call.context().status(202).header("Location", "/api/jobs/" + job.id);
    call.reply(describe(job));
  }

  private synchronized Job add(Job.Kind kind, Job.Task task) {
    long kept = kind == Job.Kind.VIDEO ? CLIPS_KEPT : KEPT;
    ofKind(kind).filter(job -> !job.isRunning()).skip(kept - 1).forEach(this::discard);
    Job job = new Job(++lastId, kind, task, this::announce);
    newestFirst.addFirst(job);
    return job;
  }

  private Stream<Job> ofKind(Job.Kind kind) {
    return all().stream().filter(job -> job.kind == kind);
  }

  private synchronized void discard(Job job) {
    job.cancel();
    newestFirst.remove(job);
    announce();
  }

  /** Stops and drops the jobs of a kind. */
  void discard(Job.Kind kind) {
    ofKind(kind).forEach(this::discard);
  }

  <T extends Job.Task> List<T> tasks(Class<T> kind) {
    return all().stream().map(job -> job.task).filter(kind::isInstance).map(kind::cast).toList();
  }

  private synchronized List<Job> all() {
    return List.copyOf(newestFirst);
  }

  private Job named(Call call) {
    long id = call.id("job");
    return all().stream().filter(job -> job.id == id).findFirst().orElseThrow(Jobs::gone);
  }

  /** The task of the job that the request names. */
  <T extends Job.Task> T task(Call call, Class<T> kind) {
    return Optional.of(named(call).task)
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
    stop(threads);
  }

  /** Waits for the work that is under way. An interrupt could break a native library's loading. */
  static void stop(ExecutorService threads) {
    threads.shutdown();
    try {
      threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
