package dev.facespace.app.video;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a server at an IP address a name, by passing on the bytes of connections to a port of
 * {@code localhost}. FFmpeg 8.1 checks whom a certificate is for only when it connects to a name,
 * though it can then be told to expect an IP address. The encryption stays from end to end. A check
 * on a connection of our own would say nothing about FFmpeg's. Thread-safe.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket entrance = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final InetSocketAddress server;
  private volatile @Nullable String failure;

  Relay(InetSocketAddress server) throws IOException {
    this.server = server;
    start(this::admit);
  }

  /** The host and port that stand for the server's. */
  String authority() {
    return "localhost:" + entrance.getLocalPort();
  }

  /** Why the server could not be reached, if so. */
  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  private void admit() {
    try {
      while (true) {
        Socket near = entrance.accept();
        Socket far = new Socket(Proxy.NO_PROXY);
        sockets.add(near);
        sockets.add(far);
        start(() -> join(near, far));
      }
    } catch (IOException closed) {
      sockets.forEach(Relay::release);
    }
  }

  private void join(Socket near, Socket far) {
    try {
      far.connect(server);
      start(() -> pass(near, far));
      pass(far, near);
    } catch (IOException e) {
      failure = e.getMessage();
    } finally {
      for (Socket socket : Set.of(near, far)) {
        release(socket);
        sockets.remove(socket);
      }
    }
  }

  /** Copies until either side leaves, and then hangs up on the receiver. */
  private static void pass(Socket from, Socket to) {
    try (to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException broken) {
      // FFmpeg sees its connection end, and reports that.
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "facespace-relay");
    thread.setDaemon(true);
    thread.start();
  }

  private static void release(Closeable socket) {
    try {
      socket.close();
    } catch (IOException broken) {
      // It is of no more use either way.
    }
  }

  /** Ends its connections too. */
  @Override
  public void close() {
    release(entrance);
  }
}
