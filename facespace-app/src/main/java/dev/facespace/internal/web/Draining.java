package dev.facespace.internal.web;

import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Discards what is left of a body once its answer has gone. Many clients read nothing until they
 * have sent everything, and would see a broken connection in place of a refusal. It holds no thread
 * while it waits.
 */
final class Draining extends Handler.Wrapper {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  Draining(Handler next) {
    super(next);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    if (request.getHeaders().contains("Expect")) {
      return super.handle(request, response, callback); // This client listens before it sends.
    }
    Request spared =
        new Request.Wrapper(request) {
          /** Jetty would give up on a body that has not all arrived. */
          @Override
          public boolean consumeAvailable() {
            return true;
          }
        };
    Runnable drain = () -> drain(request, System.nanoTime(), callback);
    return super.handle(spared, response, Callback.from(drain, callback::failed));
  }

  private static void drain(Request request, long since, Callback done) {
    for (boolean over = false; !over; ) {
      Content.Chunk chunk = request.read();
      if (chunk == null) {
        request.demand(() -> drain(request, since, done));
        return;
      }
      over =
          chunk.isLast()
              || Content.Chunk.isFailure(chunk)
              || System.nanoTime() - since > PATIENCE_NANOS;
      chunk.release();
    }
    done.succeeded();
  }
}
