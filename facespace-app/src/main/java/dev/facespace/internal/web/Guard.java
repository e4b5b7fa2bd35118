package dev.facespace.internal.web;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Decides who is answered: the request must be addressed to this machine, must not come from
 * another site's page, and needs the token unless it asks for something that holds no data.
 * Thread-safe.
 */
final class Guard {
  /** Pages may load only what this server sends, and no script can turn text into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
          + " connect-src 'self'; media-src 'self' blob:; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'; require-trusted-types-for 'script'";

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy", POLICY,
          "X-Content-Type-Options", "nosniff",
          "X-Frame-Options", "DENY",
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Permissions-Policy", "camera=(self), microphone=()",
          "Cache-Control", "no-store");

  private static final Pattern OPEN =
      Pattern.compile("/|/assets/.+|/api/health|/api/openapi\\.json");

  /** Nobody else can point these at this machine, as they can a name of their own. */
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  private static final Pattern NUMERIC =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");
  private static final String BEARER = "Bearer ";
  private static final int TOKEN_BYTES = 24;
  private static final int COOKIE_SECONDS = 30 * 24 * 60 * 60;

  private final String token;
  private final String cookie;
  private final Set<String> names;
  private final boolean loopbackOnly;

  Guard(Hosting hosting, boolean loopbackOnly) {
    this.token = hosting.token().orElseGet(Guard::randomToken);
    this.cookie = DigestUtils.sha256Hex("cookie " + token);
    this.loopbackOnly = loopbackOnly;
    this.names =
        Stream.concat(Stream.of(hosting.host()), hosting.otherNames().stream())
            .map(Guard::withoutPort)
            .collect(Collectors.toSet());
  }

  private static String randomToken() {
    byte[] random = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(random);
    return Base64.getUrlEncoder().encodeToString(random);
  }

  String token() {
    return token;
  }

  /** Runs before every request, and throws the {@link Problem} of one that is refused. */
  void check(Context request) {
    HEADERS.forEach(request::header);
    String host = Objects.requireNonNullElse(request.header("Host"), "");
    if (!isOwn(withoutPort(host))) {
      throw new Problem(
          403, "This server does not go by that name. Start it with --allow-host to add one.");
    }
    boolean open = OPEN.matcher(request.path()).matches();
    if (isFromAnotherSite(request, host, open)) {
      throw new Problem(403, "Pages of other sites may not use this server.");
    }
    if (!open && !hasToken(request)) {
      request.header("WWW-Authenticate", "Bearer realm=\"Facespace\"");
      throw new Problem(
          401,
          "The token is missing or wrong. Open the address that Facespace printed, or send the"
              + " header 'Authorization: Bearer TOKEN'.");
    }
  }

  private static String withoutPort(String host) {
    return host.replaceFirst(":\\d*$", "").toLowerCase(Locale.ROOT);
  }

  private boolean isOwn(String name) {
    return names.contains(name)
        || LOOPBACK.matcher(name).matches()
        || (!loopbackOnly && NUMERIC.matcher(name).matches());
  }

  /** Another port of this machine is another site too, though browsers send it the cookie. */
  private static boolean isFromAnotherSite(Context request, String host, boolean mayBeLinked) {
    String origin = request.header("Origin");
    String site = request.header("Sec-Fetch-Site");
    return (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host))
        || (!mayBeLinked && site != null && !site.equals("same-origin") && !site.equals("none"));
  }

  private boolean hasToken(Context request) {
    String header = request.header("Authorization");
    if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return isToken(header.substring(BEARER.length()).strip());
    }
    return same(cookie, Objects.requireNonNullElse(request.cookie(cookieName(request)), ""));
  }

  boolean isToken(String given) {
    return same(token, given);
  }

  /** Takes the same time wherever the two differ. */
  private static boolean same(String secret, String given) {
    return MessageDigest.isEqual(DigestUtils.sha256(secret), DigestUtils.sha256(given));
  }

  /** Gives the browser the cookie that stands for the token. Scripts cannot read it. */
  void signIn(Context request) {
    boolean secure = "https".equals(request.header("X-Forwarded-Proto"));
    request.cookie(
        new Cookie(
            cookieName(request), cookie, "/", COOKIE_SECONDS, secure, true, null, SameSite.STRICT));
  }

  void signOut(Context request) {
    request.removeCookie(cookieName(request), "/");
  }

  /** Cookies ignore ports, so two servers on one machine need two names. */
  private static String cookieName(Context request) {
    return "facespace-" + request.req().getLocalPort();
  }
}
