package dev.facespace.app.video;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A network address, split as FFmpeg splits it. The parts that it lacks are empty.
 *
 * @param scheme which begins with {@code crypto+} for a playlist's encrypted segment
 * @param user the name and password, with their {@code @}
 * @param port with its colon
 * @param path with the query
 */
record Address(String scheme, String user, String host, String port, String path) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)((?:crypto\\+)?[a-z]+)://([^/?#]*@)?(\\[[^/?#\\]]*][^:/?#]*|[^:/?#]*)(:[^/?#]*)?(.*)");

  /** Covers all that the system takes for an IP address, such as 127.1 and 0x7f000001. */
  private static final Pattern NUMERIC =
      Pattern.compile("(?is)\\[.*|(0x\\p{XDigit}*+|[\\d.])++(\\s.*)?");

  /**
   * Splits an address.
   *
   * @throws IllegalArgumentException if it has no plain scheme
   */
  static Address parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("This is no network address.");
    }
    return new Address(
        parts.group(1),
        Objects.requireNonNullElse(parts.group(2), ""),
        parts.group(3),
        Objects.requireNonNullElse(parts.group(4), ""),
        parts.group(5));
  }

  boolean isSecure() {
    return scheme.endsWith("ps");
  }

  boolean isNumeric() {
    return NUMERIC.matcher(host).matches();
  }

  String server() {
    return host + port;
  }

  /** The same path on another's server. */
  Address at(Address other) {
    return new Address(scheme, user, other.host, other.port, path);
  }

  /** Where a secure address leads. */
  InetSocketAddress socket() throws UnknownHostException {
    int usual = scheme.equals("rtsps") ? 322 : 443;
    return new InetSocketAddress(
        InetAddress.getByName(host),
        port.length() > 1 ? Integer.parseInt(port.substring(1)) : usual);
  }

  /** With the password. */
  String text() {
    return scheme + "://" + user + server() + path;
  }
}
