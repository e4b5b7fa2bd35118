package dev.facespace.internal.web;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Ends an upload that only trickles, and would hold its place for ever. Jetty's idle timeout starts
 * afresh with each byte, and its minimum data rate lets a fast start pay for a crawl after it.
 */
final class Pacing extends Handler.Wrapper {
  private static final long NANOS_A_BYTE = TimeUnit.SECONDS.toNanos(1) / Limits.BYTES_A_SECOND;

  private final long patience;

  /** An upload may fall so far behind the least rate. Being ahead earns it no more. */
  Pacing(Duration patience) {
    this.patience = patience.toNanos();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    return super.handle(new Paced(request), response, callback);
  }

  private final class Paced extends Request.Wrapper {
    private long deadline = System.nanoTime() + patience;

    Paced(Request request) {
      super(request);
    }

    @Override
    public Content.Chunk read() {
      Content.Chunk chunk = super.read();
      if (chunk == null || chunk.isLast() || !chunk.hasRemaining()) {
        return chunk;
      }
      long now = System.nanoTime();
      long left = Math.min(patience, deadline - now + chunk.remaining() * NANOS_A_BYTE);
      deadline = now + left;
      if (left >= 0) {
        return chunk;
      }
      chunk.release();
      return Content.Chunk.from(new TimeoutException());
    }
  }
}
