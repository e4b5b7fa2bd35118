package dev.facespace.network;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.platform.Host;
import dev.facespace.network.PublishedNetwork.Form;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The folder that holds the {@link PublishedNetwork}s. The library downloads into it on first use,
 * so a program needs this class only to do that sooner, or without internet access. Any number of
 * threads and programs may use one folder at once.
 *
 * <p>A network lies there as its makers' file. Beside it lies {@code NAME-1.converted}, a cache of
 * its form for ONNX Runtime, followed by the CRC-32C of that.
 */
public final class Networks {
  /** Raise its number when a conversion changes. */
  private static final String CONVERTED = "-1.converted";

  private static final String HUB = "https://huggingface.co";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Path folder;
  private final Map<String, String> environment;

  /** Where to look: the folder, and then the one that an archive carries. */
  private final List<Path> places;

  private Networks(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
    this.folder =
        variable("FACESPACE_NETWORKS")
            .map(Path::of)
            .orElseGet(() -> userCache().resolve("facespace/networks"));
    this.places =
        Stream.concat(
                Stream.of(folder),
                Stream.ofNullable(System.getProperty("facespace.carried")).map(Path::of))
            .toList();
  }

  /** {@code FACESPACE_NETWORKS}, or else a folder in the user's cache. */
  public static Networks standard() {
    return of(System.getenv());
  }

  /** As these environment variables would have it. */
  public static Networks of(Map<String, String> environment) {
    return new Networks(environment);
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private boolean isSet(String name) {
    return variable(name).filter(value -> !value.matches("(?i)0|false|no|off")).isPresent();
  }

  private Path userCache() {
    Path home = Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    return variable("XDG_CACHE_HOME")
        .or(() -> variable("LOCALAPPDATA"))
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElse(home.resolve(Host.isMac() ? "Library/Caches" : ".cache"));
  }

  public Path folder() {
    return folder;
  }

  /** The network's file, if it is here and whole. */
  public Optional<Path> file(PublishedNetwork network) {
    return files(network).filter(file -> verified(network, file).isPresent()).findFirst();
  }

  /** Whether a file of its name is here. This reads nothing. */
  public boolean seemsToHold(PublishedNetwork network) {
    return files(network).findAny().isPresent();
  }

  private Stream<Path> files(PublishedNetwork network) {
    return places.stream()
        .flatMap(place -> network.forms().stream().map(form -> place.resolve(form.fileName())))
        .filter(Files::isRegularFile);
  }

  /**
   * Downloads a network, unless it is here.
   *
   * @throws FacespaceException if that fails or is forbidden, and then leaves nothing behind
   */
  public void get(PublishedNetwork network, Progress progress) {
    if (file(network).isEmpty()) {
      try {
        download(network, PATIENCE, progress);
      } catch (IOException e) {
        throw new FacespaceException(
            "%s cannot be downloaded: %s. Fetch %s on another machine, and add it from a folder."
                .formatted(network.title(), e.getMessage(), network.address()),
            e,
            Hint.ADD_NETWORKS);
      }
    }
  }

  /**
   * Downloads a network, even if it is here.
   *
   * @param patience how long to wait for the answer to begin
   * @throws IOException whose message is a reason fit to show
   */
  @Internal
  public void download(PublishedNetwork network, Duration patience, Progress progress)
      throws IOException {
    URI address = address(network);
    if (!Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .filter(Files::exists)
        .findFirst()
        .filter(Files::isDirectory)
        .filter(Files::isWritable)
        .isPresent()) {
      throw new IOException(
          folder + " cannot be written, and FACESPACE_NETWORKS can name another folder");
    }
    String stage = "Downloading " + network.title();
    byte[] plain;
    try {
      byte[] fetched =
          Download.fetch(
              address,
              network.bytes(),
              patience,
              done -> progress.report(stage, done, network.bytes()));
      plain =
          network
              .verified(fetched)
              .orElseThrow(() -> new IOException("the file has the wrong checksum"));
    } catch (IOException e) {
      throw new IOException(address.getHost() + " was tried, but " + e.getMessage(), e);
    }
    install(network, plain);
  }

  private URI address(PublishedNetwork network) throws IOException {
    String published = network.address().toString();
    boolean onHub = published.startsWith(HUB);
    for (String forbidding :
        onHub ? List.of("FACESPACE_OFFLINE", "HF_HUB_OFFLINE") : List.of("FACESPACE_OFFLINE")) {
      if (isSet(forbidding)) {
        throw new IOException(forbidding + " forbids downloads");
      }
    }
    String chosen =
        site("FACESPACE_MIRROR")
            .map(mirror -> mirror + "/" + network.offered().fileName())
            .or(() -> site("HF_ENDPOINT").map(hub -> published.replace(HUB, hub)))
            .orElse(published);
    if (!chosen.matches("https?://[^\\s<>\"{}|^`]+")) {
      throw new IOException("'" + chosen + "' is no http or https address");
    }
    return URI.create(chosen);
  }

  private Optional<String> site(String name) {
    return variable(name).map(site -> site.replaceFirst("/+$", ""));
  }

  /**
   * Takes the networks from anywhere under a folder, whatever their files are called.
   *
   * @return where each was found
   */
  public Map<PublishedNetwork, Path> add(Path source) {
    Map<PublishedNetwork, Path> found = new EnumMap<>(PublishedNetwork.class);
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes is) {
            for (PublishedNetwork network : PublishedNetwork.values()) {
              if (!found.containsKey(network)
                  && network.forms().stream()
                      .map(Form::bytes)
                      .anyMatch(size -> size == is.size())) {
                verified(network, file)
                    .ifPresent(
                        plain -> {
                          install(network, plain);
                          found.put(network, file);
                        });
              }
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (file.equals(source)) {
              throw e;
            }
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(source, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw FacespaceException.reading(source, e);
    }
    return found;
  }

  private void install(PublishedNetwork network, byte[] plain) {
    try {
      write(folder.resolve(network.forms().get(0).fileName()), plain);
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
    convert(network, plain);
  }

  /** The network as ONNX Runtime takes it, if it is here and whole. */
  @Internal
  public Optional<byte[]> onnx(PublishedNetwork network) {
    if (!seemsToHold(network)) {
      return Optional.empty();
    }
    return places.stream()
        .flatMap(place -> cached(place.resolve(network + CONVERTED)).stream())
        .findFirst()
        .or(
            () ->
                files(network)
                    .flatMap(file -> verified(network, file).stream())
                    .findFirst()
                    .map(plain -> convert(network, plain)));
  }

  private byte[] convert(PublishedNetwork network, byte[] plain) {
    byte[] onnx = network.toOnnx(plain);
    if (!Arrays.equals(onnx, plain)) {
      try {
        write(folder.resolve(network + CONVERTED), new BinaryWriter().raw(onnx).toCheckedBytes());
      } catch (IOException e) {
        // A read-only folder still serves, and each program converts for itself.
      }
    }
    return onnx;
  }

  private static Optional<byte[]> cached(Path file) {
    try {
      byte[] stored = Files.readAllBytes(file);
      return stored.length > Integer.BYTES && BinaryReader.checksumHolds(stored)
          ? Optional.of(Arrays.copyOf(stored, stored.length - Integer.BYTES))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static Optional<byte[]> verified(PublishedNetwork network, Path file) {
    try {
      return Files.size(file) > network.forms().get(0).bytes()
          ? Optional.empty()
          : network.verified(Files.readAllBytes(file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Whole or not at all. Two programs that write at once write the same bytes. */
  private void write(Path file, byte[] contents) throws IOException {
    Path draft = Files.createDirectories(folder).resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.move(Files.write(draft, contents), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
