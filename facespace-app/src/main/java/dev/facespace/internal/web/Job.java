package dev.facespace.internal.web;

import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One piece of long work, which a client follows and may cancel. Thread-safe. */
final class Job implements Intake.Listener {
  /** So many notes are kept; the rest are only counted. */
  private static final int MOST_NOTES = 100;

  private static final int USUALLY_KEPT = 8;

  /** The work itself, which keeps its own results. */
  interface Task {
    /** Such as "video". */
    String kind();

    /** Reports to the job, which throws {@link CancellationException} once it is cancelled. */
    void run(Job job) throws IOException;

    /** What it has found so far. Any thread may ask. */
    Json results();

    /** The part of that which is small enough for every poll. */
    default Json summary() {
      return results();
    }

    /** So many jobs of its kind are remembered. */
    default int kept() {
      return USUALLY_KEPT;
    }
  }

  private enum State {
    RUNNING,
    DONE,
    CANCELLED,
    FAILED
  }

  private record Step(String stage, long done, long total) {}

  private final long id;
  private final Task task;
  private final Runnable onNews;
  private final List<String> notes = new ArrayList<>();
  private int noteCount;
  private State state = State.RUNNING;
  private @Nullable String failure;
  private volatile Step step = new Step("Starting", 0, -1);
  private volatile boolean cancelled;

  /** {@code onNews} runs whenever the job has new results, and when it ends. */
  Job(long id, Task task, Runnable onNews) {
    this.onNews = onNews;
    this.id = id;
    this.task = task;
  }

  long id() {
    return id;
  }

  Task task() {
    return task;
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
    notifyAll();
  }

  /** Tells the pages that there are new results. */
  void announce() {
    onNews.run();
  }

  /** Waits until it has ended. */
  synchronized void await() {
    try {
      while (isRunning()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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
        .put("kind", task.kind())
        .put("state", state.name().toLowerCase(Locale.ROOT))
        .put("stage", now.stage())
        .put("done", now.done())
        .put("total", now.total() < 0 ? null : now.total())
        .put("message", failure)
        .put("noteCount", noteCount)
        .put("notes", List.copyOf(notes));
  }
}
