package dev.facespace.internal.web;

import dev.facespace.internal.Text;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One piece of long work, which a client follows and may cancel. Thread-safe. */
final class Job implements Intake.Listener {
  /** So many notes are kept; the rest are only counted. */
  private static final int MOST_NOTES = 100;

  enum Kind {
    ALBUM,
    TAGS,
    VIDEO,
    REPORT,
    NETWORKS
  }

  /** The work itself, which keeps its own results. */
  interface Task {
    /** Reports to the job, which throws {@link CancellationException} once it is cancelled. */
    void run(Job job) throws IOException;

    /** What it has found so far. Any thread may ask. */
    default Json results() {
      return Json.object();
    }

    /** The part of that which is small enough for every poll. */
    default Json summary() {
      return results();
    }

    /** A task whose results are {@code meanwhile}, until the work returns others. */
    static Task of(Json meanwhile, Function<Job, Json> work) {
      return new Task() {
        private volatile Json results = meanwhile;

        @Override
        public void run(Job job) {
          results = work.apply(job);
        }

        @Override
        public Json results() {
          return results;
        }
      };
    }
  }

  private enum State {
    RUNNING,
    DONE,
    CANCELLED,
    FAILED
  }

  private record Step(String stage, long done, long total) {}

  final long id;
  final Kind kind;
  final Task task;

  private final Runnable onNews;
  private final List<String> notes = new ArrayList<>();
  private int noteCount;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private State state = State.RUNNING;
  private @Nullable String failure;
  private volatile Step step = new Step("Starting", 0, -1);
  private volatile boolean cancelled;

  /** {@code onNews} runs whenever the job has new results, and when it ends. */
  Job(long id, Kind kind, Task task, Runnable onNews) {
    this.id = id;
    this.kind = kind;
    this.task = task;
    this.onNews = onNews;
  }

  /** Runs the task on this thread, and keeps the words for any failure. */
  void run(Function<Throwable, Problem> explain) {
    try {
      task.run(this);
      end(cancelled ? State.CANCELLED : State.DONE, null);
    } catch (CancellationException e) {
      end(State.CANCELLED, null);
    } catch (IOException | RuntimeException | Error e) {
      end(State.FAILED, explain.apply(e).getMessage());
    }
  }

  private synchronized void end(State last, @Nullable String message) {
    state = last;
    failure = message;
    announce();
    ended.complete(null);
  }

  /** Tells the pages that there are new results. */
  void announce() {
    onNews.run();
  }

  /** Waits until it has ended. */
  void await() {
    ended.join();
  }

  synchronized boolean isRunning() {
    return state == State.RUNNING;
  }

  void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void report(String stage, long done, long total) {
    if (cancelled) {
      throw new CancellationException();
    }
    show(stage, done, total);
  }

  /** Reports a step, for work that has its own way to stop. */
  void show(String stage, long done, long total) {
    step = new Step(stage, done, total);
  }

  @Override
  public synchronized void note(Intake.Note note) {
    if (noteCount++ < MOST_NOTES) {
      notes.add(Messages.of(note));
    }
  }

  synchronized Json toJson() {
    Step now = step;
    return Json.object()
        .put("job", id)
        .put("kind", Text.key(kind))
        .put("state", Text.key(state))
        .put("stage", now.stage())
        .put("done", now.done())
        .put("total", now.total() < 0 ? null : now.total())
        .put("message", failure)
        .put("noteCount", noteCount)
        .put("notes", List.copyOf(notes));
  }
}
