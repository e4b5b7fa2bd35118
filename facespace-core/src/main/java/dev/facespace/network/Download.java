package dev.facespace.network;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLException;

/** Fetches one file of a known size into memory, so that a broken download leaves nothing. */
final class Download {
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);
  private static final int CHUNK = 1 << 16;

  private Download() {}

  /**
   * What the address gives, up to {@code bytes} of it. Redirects are followed.
   *
   * @param patience how long to wait for the answer to begin
   * @throws IOException whose message is a reason fit to show
   */
  static byte[] fetch(URI address, int bytes, Duration patience, LongConsumer received)
      throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout((int) LONGEST_SILENCE.toMillis());
    connection.setReadTimeout((int) LONGEST_SILENCE.toMillis());
    byte[] contents = new byte[bytes];
    int length = 0;
    try (InputStream body = open(connection, patience)) {
      while (length < bytes) {
        int count = body.read(contents, length, Math.min(CHUNK, bytes - length));
        if (count < 0) {
          throw new IOException("the download broke off");
        }
        length += count;
        received.accept(length);
      }
    }
    return contents;
  }

  /** On a thread of its own, because no timeout covers the look-up of a host's name. */
  private static InputStream open(HttpURLConnection connection, Duration patience)
      throws IOException {
    FutureTask<Integer> answer = new FutureTask<>(connection::getResponseCode);
    Thread thread = new Thread(answer, "facespace-download");
    thread.setDaemon(true);
    thread.start();
    try {
      int status = answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      if (status != HttpURLConnection.HTTP_OK) {
        throw new IOException("it answered with status " + status);
      }
      return connection.getInputStream();
    } catch (TimeoutException e) {
      throw new IOException("it did not answer", e);
    } catch (ExecutionException e) {
      throw new IOException(
          e.getCause() instanceof SSLException
              ? "its certificate is not trusted"
              : "it cannot be reached",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the download was interrupted", e);
    }
  }
}
