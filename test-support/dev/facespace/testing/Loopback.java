package dev.facespace.testing;

import dev.facespace.image.Image;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/** A web server on loopback that gives one reply at a time, and hangs up after each. */
public final class Loopback implements AutoCloseable {
  /** Writes the whole reply, headers included. Connections count from 1. */
  public interface Reply {
    void write(int connection, OutputStream out) throws IOException, InterruptedException;
  }

  /** Begins a network camera's endless reply. */
  public static final String PICTURES =
      "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=frame\r\n\r\n";

  private final ServerSocket socket;
  private final AtomicInteger connections = new AtomicInteger();
  private final Thread thread;

  public Loopback(Reply reply) throws IOException {
    this(new ServerSocket(0, 5, InetAddress.getLoopbackAddress()), reply);
  }

  public Loopback(ServerSocket socket, Reply reply) {
    this.socket = socket;
    thread = new Thread(() -> serve(reply));
    thread.setDaemon(true);
    thread.start();
  }

  private void serve(Reply reply) {
    while (!socket.isClosed()) {
      try (Socket client = socket.accept()) {
        int number = connections.incrementAndGet();
        var in = new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8);
        var unused = new BufferedReader(in).lines().anyMatch(String::isEmpty);
        reply.write(number, client.getOutputStream());
      } catch (IOException | UncheckedIOException | InterruptedException gone) {
        // The client has left, or the test is over.
      }
    }
  }

  public static Reply file(byte[] content) {
    return (connection, out) -> {
      send(out, "HTTP/1.0 200 OK\r\nContent-Length: " + content.length + "\r\n\r\n");
      out.write(content);
    };
  }

  public static void send(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Sends a picture as network cameras do. */
  public static void sendPicture(OutputStream out, Image picture)
      throws IOException, InterruptedException {
    byte[] jpeg = picture.toJpeg(90);
    send(out, "--frame\r\nContent-Type: image/jpeg\r\nContent-Length: " + jpeg.length + "\r\n\r\n");
    out.write(jpeg);
    send(out, "\r\n");
    Thread.sleep(40);
  }

  public String host() {
    return "127.0.0.1:" + socket.getLocalPort();
  }

  public int connections() {
    return connections.get();
  }

  @Override
  public void close() throws IOException {
    socket.close();
    thread.interrupt();
  }
}
