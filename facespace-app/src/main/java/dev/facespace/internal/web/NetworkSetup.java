package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.Hint;
import dev.facespace.internal.network.Installed;
import dev.facespace.internal.output.Json;
import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Downloads the networks that the gallery lacks, as a job that the pages show, and moves the
 * gallery up to them. Thread-safe.
 */
final class NetworkSetup {
  /** How long a host may take to answer. At the start, pictures are kept waiting meanwhile. */
  private static final Duration PATIENCE_AT_START = Duration.ofSeconds(4);

  private static final Duration PATIENCE_ON_REQUEST = Duration.ofSeconds(30);

  private final Gallery gallery;
  private final Jobs jobs;
  private final Consumer<Throwable> faults;
  private volatile Duration patience = PATIENCE_AT_START;

  NetworkSetup(Gallery gallery, Jobs jobs, Consumer<Throwable> faults) {
    this.gallery = gallery;
    this.jobs = jobs;
    this.faults = faults;
  }

  List<Route> routes() {
    return List.of(Route.post("/api/networks", call -> Jobs.accept(call, start())));
  }

  private Job start() {
    return jobs.join(Job.Kind.NETWORKS, this::download);
  }

  void startIfNeeded() {
    if (!missing().isEmpty()) {
      var unused = start();
    }
  }

  /** Waits while the job runs, so that no face is described by a stand-in meanwhile. */
  void await() {
    jobs.running(Job.Kind.NETWORKS).ifPresent(Job::await);
  }

  private List<PublishedNetwork> missing() {
    Recipe recipe = gallery.recipe();
    List<PublishedNetwork> missing = new ArrayList<>();
    if (recipe.findsFaces()) {
      missing.add(PublishedNetwork.YUNET);
    }
    recipe.network().ifPresent(missing::add);
    missing.removeIf(network -> Installed.onnx(network).isPresent());
    if (recipe.isWithoutNetwork() && !gallery.hasFixedModel()) {
      missing.add(PublishedNetwork.RESNET);
    }
    return missing;
  }

  List<Json> describeMissing() {
    return missing().stream()
        .map(
            network ->
                Json.object()
                    .put("title", network.title())
                    .put("purpose", network.purpose())
                    .put("address", network.address()))
        .toList();
  }

  /** The networks have different hosts, so one that fails does not stop the next. */
  private void download(Job job) {
    Optional<FacespaceException> failure = Optional.empty();
    for (PublishedNetwork network : missing()) {
      job.report("Downloading " + network.title(), 0, -1);
      try {
        get(network, job);
      } catch (FacespaceException e) {
        faults.accept(e);
        failure = Optional.of(e);
      }
    }
    patience = PATIENCE_ON_REQUEST;
    var unused = gallery.movedUp(job);
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  private void get(PublishedNetwork network, Job job) {
    Networks folder = Networks.standard();
    try {
      if (folder.file(network).isEmpty()) {
        folder.download(network, patience, job);
      }
    } catch (IOException e) {
      throw new FacespaceException(
          "%s cannot be downloaded: %s.".formatted(network.title(), e.getMessage()),
          e,
          Hint.ADD_NETWORKS);
    }
  }
}
