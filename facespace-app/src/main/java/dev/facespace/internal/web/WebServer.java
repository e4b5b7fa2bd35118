package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves one gallery as a web app and an HTTP API, until it is closed. Thread-safe. */
public final class WebServer implements AutoCloseable {
  private final Hosting hosting;
  private final InetAddress listening;
  private final Consumer<Throwable> faults;
  private final Guard guard;
  private final Jobs jobs = new Jobs(this::explain);
  private final List<Route> routes;
  private final Javalin http;
  private final ServedGallery served;
  private final NetworkSetup networks;

  private final Scratch scratch;

  /** A thread for the warm-up, and one for each of the review's two searches. */
  private final ScheduledThreadPoolExecutor background = new ScheduledThreadPoolExecutor(3);

  private WebServer(
      Gallery gallery, Hosting hosting, Consumer<Throwable> faults, Duration patience) {
    this.hosting = hosting;
    this.listening = resolve(hosting.host());
    this.faults = faults;
    this.guard = new Guard(hosting, listening.isLoopbackAddress());
    background.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    this.served = new ServedGallery(gallery, hosting.album());
    this.networks = new NetworkSetup(gallery, jobs, faults);
    WorkQueue queue = new WorkQueue(networks::await);
    ThumbnailCache thumbnails = new ThumbnailCache();
    this.routes =
        Stream.of(
                new Site(guard).routes(),
                new StateApi(UUID.randomUUID(), served, hosting, jobs, networks).routes(),
                new PeopleApi(gallery, jobs, thumbnails).routes(),
                new EnrollApi(gallery, queue).routes(),
                new IdentifyApi(gallery, queue, hosting.query()).routes(),
                new BrowseApi(served).routes(),
                new PicturesApi(served, thumbnails).routes(),
                new CorrectionsApi(served).routes(),
                new AlbumApi(served, jobs, networks).routes(),
                new VideoApi(served, jobs, hosting.query()).routes(),
                new SpaceApi(served).routes(),
                new ReportApi(gallery, jobs).routes(),
                new ReviewApi(served, background, jobs::announce).routes(),
                networks.routes(),
                jobs.routes())
            .flatMap(List::stream)
            .toList();
    this.http = Javalin.create(config -> configure(config, patience));
    this.scratch = Scratch.open();
  }

  /**
   * Starts to listen. The gallery stays the caller's to close, after the server.
   *
   * @param faults told of each failure that no client caused
   * @throws FacespaceException if the address cannot be listened on
   */
  public static WebServer start(Gallery gallery, Hosting hosting, Consumer<Throwable> faults) {
    return start(gallery, hosting, faults, Limits.PATIENCE);
  }

  /** With this much patience for a slow upload. */
  static WebServer start(
      Gallery gallery, Hosting hosting, Consumer<Throwable> faults, Duration patience) {
    WebServer server = new WebServer(gallery, hosting, faults, patience);
    try {
      server.http.start(server.listening.getHostAddress(), hosting.port());
    } catch (JavalinException e) {
      server.scratch.close();
      throw new FacespaceException(
          ("Cannot listen on %s, port %s: it is in use, barred, or not this machine's."
                  + " Choose another with --port; 0 takes any free one.")
              .formatted(hosting.host(), hosting.port()),
          e);
    }
    server.networks.startIfNeeded();
    server.background.execute(server::warmUp);
    return server;
  }

  private void warmUp() {
    try {
      WarmUp.run(served, networks, background::isShutdown);
    } catch (RuntimeException | Error e) {
      faults.accept(e);
    }
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new FacespaceException(
          "The host '" + host + "' is not known. Give one of this machine's addresses.", e);
    }
  }

  private void configure(JavalinConfig config, Duration patience) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyServer(
        jetty -> {
          jetty.setErrorHandler(WebServer::refuseMalformed);
          jetty.setHandler(new Draining(new Pacing(patience)));
        });
    config.routes.before(guard::check);

    config.routes.exception(Exception.class, this::refuse);
    config.routes.exception(HttpResponseException.class, this::refuse);
    for (Route route : routes) {
      config.routes.addHttpHandler(
          HandlerType.findOrCreate(route.method()),
          route.path(),
          request -> {
            try {
              route.handler().accept(new Call(request, scratch.folder()));
            } catch (OutOfMemoryError e) {
              refuse(e, request);
            }
          });
    }
  }

  private void refuse(Throwable failure, Context request) {
    explain(failure).sendTo(request);
  }

  private Problem explain(Throwable failure) {
    Problem problem = Problem.of(failure);
    if (problem.status() >= 500) {
      faults.accept(failure);
    }
    return problem;
  }

  /** Answers what Jetty turns away before any route sees it. */
  private static boolean refuseMalformed(Request request, Response response, Callback callback) {
    Problem problem = new Problem(response.getStatus(), "The request is malformed or too long.");
    response.getHeaders().put("Content-Type", Problem.MEDIA_TYPE).put("Connection", "close");
    Content.Sink.write(response, true, problem.toJson().toString(), callback);
    return true;
  }

  /** What to open in a browser. It holds the token only if that was drawn at random. */
  public URI address() {
    String host = listening.isAnyLocalAddress() ? "127.0.0.1" : hosting.host();
    return URI.create(
        "http://%s:%s/%s"
            .formatted(
                host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host,
                http.port(),
                hosting.token().isPresent() ? "" : "?token=" + guard.token()));
  }

  /** Whether other machines can reach it. */
  public boolean isExposed() {
    return !listening.isLoopbackAddress();
  }

  List<Route> routes() {
    return routes;
  }

  @Override
  public void close() {
    try (scratch) {
      try (jobs) {
        http.stop();
      } finally {
        Jobs.stop(background);
      }
    }
  }
}
