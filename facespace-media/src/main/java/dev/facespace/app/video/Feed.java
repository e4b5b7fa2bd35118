package dev.facespace.app.video;

import dev.facespace.FacespaceException;
import dev.facespace.track.Pace;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Decodes a source on a thread of its own, since that may block for as long as the source likes. It
 * hands over the frames that a tracker needs, and reconnects to a live source after a break.
 */
final class Feed implements AutoCloseable {
  private static final long FIRST_RETRY_MILLIS = 250;
  private static final long LONGEST_RETRY_MILLIS = 4000;

  /** A live source's own times may stray this many seconds from the clock. */
  private static final double DRIFT = 30;

  /** A camera's driver cannot be interrupted, so closing waits no longer than this. */
  private static final long CLOSING_MILLIS = 2000;

  final FrameQueue queue = new FrameQueue();

  private final VideoSource source;
  private final Thread thread = new Thread(this::run, "facespace-video");
  private final Pace pace = Pace.ofTracking();
  private volatile boolean closed;
  private long began;
  private double end;

  /** Starts at once. */
  Feed(VideoSource source) {
    this.source = source;
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    Optional<Throwable> failure = Optional.empty();
    try {
      if (readFirst()) {
        reconnect();
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      failure = Optional.of(e);
    }
    queue.put(new FrameQueue.Ended(end, failure));
  }

  /** Reads until the source ends or breaks, and tells whether it is live. */
  private boolean readFirst() throws InterruptedException {
    try (VideoReader reader = VideoReader.open(source, () -> closed)) {
      boolean live = reader.isLive();
      began = System.nanoTime();
      Optional<OffsetDateTime> start =
          live ? Optional.of(OffsetDateTime.now(ZoneId.systemDefault())) : reader.recordedAt();
      queue.put(new FrameQueue.Opened(live, reader.duration(), start));
      if (live) {
        readLive(reader, false);
      } else {
        while (!closed && reader.next()) {
          offer(reader, 0);
        }
      }
      return live;
    }
  }

  private void reconnect() throws InterruptedException {
    long pause = FIRST_RETRY_MILLIS;
    while (!closed) {
      Thread.sleep(pause);
      pause = retry() ? FIRST_RETRY_MILLIS : Math.min(2 * pause, LONGEST_RETRY_MILLIS);
    }
  }

  /** Tells whether there was a picture. The first connection has shown the address to be right. */
  private boolean retry() throws InterruptedException {
    try (VideoReader reader = VideoReader.open(source, () -> closed)) {
      return readLive(reader, true);
    } catch (FacespaceException stillAway) {
      return false;
    }
  }

  /** Reads until the source breaks, and tells whether there was a picture. */
  private boolean readLive(VideoReader reader, boolean again) throws InterruptedException {
    boolean timed = reader.demuxer().hasTimes();
    boolean inBursts = reader.demuxer().isPlaylist();
    boolean any = false;
    double offset = 0;
    while (!closed && reader.next()) {
      if (!any && again) {
        queue.put(new FrameQueue.Connection(true));
      }
      if (!any || !timed || Math.abs(offset + reader.seconds() - clock()) > DRIFT) {
        offset = Math.max(clock(), timed ? end : 0) - reader.seconds();
      }
      any = true;
      if (inBursts) {
        Thread.sleep((long) Math.max(0, 1000 * (offset + reader.seconds() - clock())));
      }
      offer(reader, offset);
    }
    if (any || !again) {
      queue.put(new FrameQueue.Connection(false));
    }
    return any;
  }

  private void offer(VideoReader reader, double offset) throws InterruptedException {
    double seconds = offset + reader.seconds();
    end = offset + reader.end();
    if (pace.picks(seconds)) {
      queue.put(new FrameQueue.Frame(seconds, reader.image(), System.nanoTime()));
      queue.awaitRoom();
    }
  }

  private double clock() {
    return (System.nanoTime() - began) / 1e9;
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
