package dev.facespace.app.video;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avformat.avio_open2;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EIO;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_iterate;

import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVFormatContext.Io_open_AVFormatContext_PointerPointer_BytePointer_int_PointerPointer;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/**
 * Opens every address that a stream leads to, each with its certificate checked. Left alone, FFmpeg
 * checks none for a playlist's segments, and no name after a redirect to an IP address. So it asks
 * here for each address, and may follow no redirect itself. Not thread-safe.
 */
final class Connections implements AutoCloseable {
  /** FFmpeg's own limit. */
  private static final int MOST_REDIRECTS = 8;

  /** By the address in memory of their container. */
  private static final Map<Long, Connections> OPEN = new ConcurrentHashMap<>();

  /** One for all, because JavaCPP has only ten callbacks of a type to give. */
  private static final Callback CALLBACK = new Callback();

  private final long key;
  private final String protocols;
  private final Optional<Path> trusted;
  private final Map<InetSocketAddress, Relay> relays = new HashMap<>();

  /** By a relay's host and port, an address on the server that it stands for. */
  private final Map<String, Address> relayed = new HashMap<>();

  private final Hold quiet = Ffmpeg.QUIET.hold();
  private @Nullable String failure;

  /** Takes over the container's opening of addresses, which may use only these protocols. */
  Connections(AVFormatContext container, String protocols, Optional<Path> trusted) {
    this.key = container.address();
    this.protocols = protocols;
    this.trusted = trusted;
    OPEN.put(key, this);
    container.io_open(CALLBACK);
  }

  private static final class Callback
      extends Io_open_AVFormatContext_PointerPointer_BytePointer_int_PointerPointer {
    @Override
    @SuppressWarnings("rawtypes") // As the binding declares them.
    public int call(
        AVFormatContext container,
        PointerPointer opened,
        BytePointer address,
        int flags,
        @Nullable PointerPointer options) {
      Connections own = OPEN.get(container.address());
      if (own == null) {
        return AVERROR_EIO();
      }
      try {
        AVIOContext stream = new AVIOContext(null);
        int status =
            own.open(
                Address.parse(address.getString(UTF_8)),
                options == null ? Map.of() : toMap(new AVDictionary(options.get())),
                (text, all) ->
                    avio_open2(stream, text, flags, container.interrupt_callback(), all));
        opened.put(0, stream);
        return status;
      } catch (IOException | RuntimeException e) {
        // No exception may pass through FFmpeg's code.
        own.failure = explain(e);
        return AVERROR_EIO();
      }
    }
  }

  private static Map<String, String> toMap(AVDictionary options) {
    Map<String, String> map = new HashMap<>();
    for (var entry = av_dict_iterate(options, null);
        entry != null;
        entry = av_dict_iterate(options, entry)) {
      map.put(entry.key().getString(UTF_8), entry.value().getString(UTF_8));
    }
    return map;
  }

  /** Has FFmpeg open an address with these options, and returns its status. */
  private interface Opener {
    int open(String address, AVDictionary options);
  }

  private int open(Address asked, Map<String, String> given, Opener opener) throws IOException {
    // A playlist's relative addresses come back with the relay's name.
    Address address = asked.at(relayed.getOrDefault(asked.server(), asked));
    Map<String, String> options = new HashMap<>(given);
    for (int followed = 0; ; followed++) {
      String checked = checked(address, options).text();
      int status = Ffmpeg.with(options, all -> opener.open(checked, all));
      // A redirect that FFmpeg may not follow has no status of its own.
      if (status != AVERROR_EIO()
          || !address.scheme().contains("http")
          || followed == MOST_REDIRECTS) {
        return status;
      }
      Optional<Redirects.Redirect> redirect = Redirects.from(address, trusted);
      if (redirect.isEmpty()) {
        return status;
      }
      if (address.isSecure() && !redirect.get().target().isSecure()) {
        failure = "it redirects to an address without encryption";
        return status;
      }
      address = redirect.get().target();
      redirect
          .get()
          .cookies()
          .forEach(cookie -> options.merge("cookies", cookie, (a, b) -> a + "\n" + b));
    }
  }

  /**
   * Sets the options under which FFmpeg checks this address's certificate, and returns what to give
   * it. Under TLS an IP address becomes a {@link Relay}'s name.
   */
  Address checked(Address address, Map<String, String> options) throws IOException {
    options.put("protocol_whitelist", protocols);
    options.put("max_redirects", "0");
    options.put("http_proxy", "");
    options.put("tls_verify", "1");
    trusted.ifPresent(file -> options.put("ca_file", file.toString()));
    options.remove("verifyhost");
    options.remove("headers");
    if (!address.isSecure() || !address.isNumeric()) {
      return address;
    }
    options.put("verifyhost", address.host().replaceAll("[\\[\\]]|%.*", ""));
    options.put("headers", "Host: " + address.server() + "\r\n");
    InetSocketAddress server = address.socket();
    Relay relay = relays.get(server);
    if (relay == null) {
      relay = new Relay(server);
      relays.put(server, relay);
    }
    Address named = address.at(Address.parse("tcp://" + relay.authority()));
    relayed.put(named.server(), address);
    return named;
  }

  /** A few words for what {@link #checked} threw. */
  static String explain(Exception e) {
    return e instanceof UnknownHostException || e instanceof IllegalArgumentException
        ? "it has no valid IP address and port"
        : "no local port is free for checking its certificate";
  }

  /** Why an address could not be opened, where FFmpeg does not know. */
  Optional<String> failure() {
    return Optional.ofNullable(failure)
        .or(() -> relays.values().stream().flatMap(relay -> relay.failure().stream()).findAny());
  }

  @Override
  public void close() {
    OPEN.remove(key, this);
    relays.values().forEach(Relay::close);
    quiet.close();
  }
}
