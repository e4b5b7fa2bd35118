package dev.facespace.internal.web;

import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/**
 * Admits a bounded amount of work on uploaded pictures, and runs it on the library's workers, so
 * that only about as many pictures are decoded at once as there are cores. A picture that finds the
 * queue empty stays on its request's thread, from where its work may spread over all of them.
 * Thread-safe.
 */
final class WorkQueue {
  /** A picture takes one more place for each so many bytes, which bounds the memory that waits. */
  private static final long BYTES_A_PLACE = 8 * Limits.MEGABYTE;

  private static final int PLACES_FOR_UNKNOWN_LENGTH = 4;

  private final Semaphore places = new Semaphore(Limits.PLACES);
  private final Runnable awaitReadiness;

  /** A picture that has arrived waits until {@code awaitReadiness} returns. */
  WorkQueue(Runnable awaitReadiness) {
    this.awaitReadiness = awaitReadiness;
  }

  /** A picture that has arrived and has its place. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Waiting(String name, byte[] bytes, boolean alone) {
    /** Decodes it and does the work: at once if it is alone, else when a worker is free. */
    <T> T process(Function<Image, T> work) {
      Supplier<T> all = () -> work.apply(Upload.decode(bytes, name));
      return alone ? all.get() : Parallel.map(List.of(all), Supplier::get).get(0);
    }
  }

  /** The handler of a request that uploads a picture. A full queue refuses it unread. */
  IOConsumer<Call> admitting(BiConsumer<Call, Waiting> handler) {
    return call -> {
      long length = Math.min(call.context().req().getContentLengthLong(), Limits.PICTURE_BYTES);
      int needed = length < 0 ? PLACES_FOR_UNKNOWN_LENGTH : 1 + (int) (length / BYTES_A_PLACE);
      if (!places.tryAcquire(needed)) {
        throw Limits.busy();
      }
      try {
        boolean alone = places.availablePermits() + needed == Limits.PLACES;
        Upload upload = call.upload(Limits.PICTURE_BYTES);
        Waiting picture = new Waiting(upload.name(), upload.bytes(), alone);
        awaitReadiness.run();
        handler.accept(call, picture);
      } finally {
        places.release(needed);
      }
    };
  }
}
