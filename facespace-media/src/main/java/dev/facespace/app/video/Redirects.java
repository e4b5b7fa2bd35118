package dev.facespace.app.video;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Asks a web server where it redirects to, which FFmpeg tells only by going there. */
final class Redirects {
  /** A redirect's target, and the values of its Set-Cookie headers. */
  record Redirect(Address target, List<String> cookies) {}

  private Redirects() {}

  /** Empty if the server does not redirect, or has no trusted certificate for this address. */
  static Optional<Redirect> from(Address address, Optional<Path> trusted) {
    String layer = address.scheme().startsWith("crypto+") ? "crypto+" : "";
    try {
      URL asked =
          new URL(
              address.scheme().substring(layer.length())
                  + "://"
                  + address.server()
                  + address.path());
      HttpURLConnection request = request(asked, address.user(), trusted);
      try {
        String location = request.getHeaderField("Location");
        if (request.getResponseCode() / 100 != 3 || location == null) {
          return Optional.empty();
        }
        Address target = Address.parse(layer + new URL(asked, location));
        if (target.user().isEmpty() && target.server().equals(address.server())) {
          target =
              new Address(
                  target.scheme(), address.user(), target.host(), target.port(), target.path());
        }
        return Optional.of(new Redirect(target, cookies(request.getHeaderFields())));
      } finally {
        request.disconnect();
      }
    } catch (IOException | GeneralSecurityException e) {
      return Optional.empty();
    }
  }

  private static HttpURLConnection request(URL address, String user, Optional<Path> trusted)
      throws IOException, GeneralSecurityException {
    HttpURLConnection request = (HttpURLConnection) address.openConnection(Proxy.NO_PROXY);
    request.setInstanceFollowRedirects(false);
    request.setUseCaches(false);
    request.setConnectTimeout((int) Demuxer.PATIENCE.toMillis());
    request.setReadTimeout((int) Demuxer.PATIENCE.toMillis());
    if (!user.isEmpty()) {
      request.setAuthenticator(authenticator(user.substring(0, user.length() - 1)));
    }
    if (request instanceof HttpsURLConnection secure && trusted.isPresent()) {
      secure.setSSLSocketFactory(trusting(trusted.get()));
    }
    return request;
  }

  private static Authenticator authenticator(String nameAndPassword) {
    String[] parts = URLDecoder.decode(nameAndPassword.replace("+", "%2B"), UTF_8).split(":", 2);
    return new Authenticator() {
      @Override
      protected PasswordAuthentication getPasswordAuthentication() {
        return new PasswordAuthentication(
            parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
      }
    };
  }

  private static SSLSocketFactory trusting(Path certificates)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(certificates)) {
      for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry(String.valueOf(store.size()), one);
      }
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return tls.getSocketFactory();
  }

  private static List<String> cookies(Map<String, List<String>> headers) {
    return headers.entrySet().stream()
        .filter(header -> "Set-Cookie".equalsIgnoreCase(header.getKey()))
        .flatMap(header -> header.getValue().stream())
        .toList();
  }
}
