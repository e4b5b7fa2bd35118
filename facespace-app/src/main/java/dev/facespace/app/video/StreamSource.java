package dev.facespace.app.video;

import dev.facespace.FacespaceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A network address. What it serves may lead to other addresses of its kind, never to a file. */
final class StreamSource extends VideoSource {
  /** Each scheme, with the protocols that it runs on. */
  private static final Map<String, String> PROTOCOLS =
      Map.of(
          "http", "http,https,tcp,tls,crypto",
          "https", "https,tcp,tls,crypto",
          "rtsp", "rtp,udp,tcp",
          "rtsps", "tcp,tls",
          "rtmp", "rtmp,tcp",
          "rtmps", "rtmps,tcp,tls",
          "srt", "srt",
          "tcp", "tcp",
          "udp", "udp");

  private final String scheme;
  private final String rest;

  StreamSource(String scheme, String rest) {
    if (!PROTOCOLS.containsKey(scheme)) {
      throw new FacespaceException(
          "A %s:// address cannot be watched. Give a file's path, or an address with %s."
              .formatted(scheme, String.join(", ", new TreeSet<>(PROTOCOLS.keySet()))));
    }
    this.scheme = scheme;
    this.rest = rest;
  }

  @Override
  void open(Demuxer demuxer) {
    Map<String, String> options = new HashMap<>();
    options.put("format_whitelist", CONTAINERS + ",rtsp,hls,aac");
    options.put("protocol_whitelist", PROTOCOLS.getOrDefault(scheme, ""));
    options.put("analyzeduration", "500000");
    options.put("rtsp_flags", "prefer_tcp");
    options.put("allowed_media_types", "video");
    options.put("overrun_nonfatal", "1");
    options.put("http_proxy", "");
    options.put("tls_verify", "1");
    Stream.of(
            System.getenv("SSL_CERT_FILE"),
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/cert.pem",
            "/etc/ssl/cert.pem")
        .filter(file -> file != null && Files.isRegularFile(Path.of(file)))
        .findFirst()
        .ifPresent(file -> options.put("ca_file", file));
    int status = demuxer.open(scheme + "://" + rest, "", options);
    if (status < 0) {
      boolean secure = scheme.endsWith("ps");
      throw new FacespaceException(
          "%s cannot be opened: %s. Check the address and the password%s."
              .formatted(
                  this,
                  demuxer.explain(status),
                  secure ? ", and name a certificate of your own in SSL_CERT_FILE" : ""));
    }
  }

  /** A web server may also serve a recording, which has a size or, as a playlist, a duration. */
  @Override
  boolean isLive(Demuxer demuxer) {
    return !scheme.startsWith("http")
        || (demuxer.isPlaylist() ? demuxer.duration().isEmpty() : demuxer.bytes() <= 0);
  }

  /** The path and the query may hold a secret too, so the name ends with the port. */
  @Override
  public String toString() {
    String authority = rest.split("[/?#]", 2)[0];
    boolean clear = rest.lastIndexOf('@') < authority.length();
    String host = authority.substring(authority.lastIndexOf('@') + 1);
    return clear && host.matches("([\\w.-]+|\\[[\\w:]+])(:\\d+)?")
        ? scheme + "://" + host
        : "The " + scheme + " stream";
  }
}
