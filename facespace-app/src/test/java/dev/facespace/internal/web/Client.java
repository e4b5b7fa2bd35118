package dev.facespace.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.image.Image;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Calls a server's API with its token. */
record Client(URI address, String token) {
  static final ObjectMapper JSON = new ObjectMapper();
  static final String FORM = "multipart/form-data; boundary=cut";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** What came back. */
  record Reply(HttpResponse<byte[]> response) {
    int status() {
      return response.statusCode();
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    String text() {
      return new String(response.body(), StandardCharsets.UTF_8);
    }

    Image picture() {
      return Image.decode(response.body(), text());
    }

    JsonNode json() throws IOException {
      assertThat(status()).as(text()).isBetween(200, 202);
      return JSON.readTree(response.body());
    }

    void isDone() {
      assertThat(status()).as(text()).isEqualTo(204);
    }

    JsonNode isProblem(int status, String words) throws IOException {
      assertThat(status()).as(text()).isEqualTo(status);
      assertThat(header("Content-Type")).startsWith("application/problem+json");
      JsonNode problem = JSON.readTree(response.body());
      assertThat(problem.get("status").asInt()).isEqualTo(status);
      assertThat(problem.get("title").asText()).isNotBlank();
      assertThat(problem.get("detail").asText()).contains(words);
      return problem;
    }
  }

  static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  /** A form's bytes, with a file and one more field. */
  static byte[] form(String fileName, byte[] file, String field, String value) {
    String part = "--cut\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n";
    ByteArrayOutputStream form = new ByteArrayOutputStream();
    form.writeBytes(
        (String.format(part, field, "")
                + value
                + "\r\n"
                + String.format(part, "file", "; filename=\"" + fileName + "\""))
            .getBytes(StandardCharsets.UTF_8));
    form.writeBytes(file);
    form.writeBytes("\r\n--cut--\r\n".getBytes(StandardCharsets.UTF_8));
    return form.toByteArray();
  }

  HttpRequest.Builder anonymous(String path) {
    return HttpRequest.newBuilder(address.resolve(path));
  }

  HttpRequest.Builder request(String path) {
    return anonymous("/api/" + path).header("Authorization", "Bearer " + token);
  }

  static Reply send(HttpRequest.Builder request) throws Exception {
    return new Reply(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
  }

  Reply get(String path) throws Exception {
    return send(request(path));
  }

  /** Sends the media type that curl sends when it is told none. */
  Reply post(String path, byte[] body) throws Exception {
    return post(path, "application/x-www-form-urlencoded", body);
  }

  Reply post(String path, String mediaType, byte[] body) throws Exception {
    return send(
        request(path).header("Content-Type", mediaType).POST(BodyPublishers.ofByteArray(body)));
  }

  Reply post(String path, Map<String, ?> body) throws Exception {
    return post(path, JSON.writeValueAsBytes(body));
  }

  List<String> names() throws Exception {
    return get("people").json().findValuesAsText("name");
  }

  /** The last state of the job that a request started. */
  JsonNode finish(Reply started) throws Exception {
    JsonNode job = started.json();
    while (job.get("state").asText().equals("running")) {
      Thread.sleep(20);
      job = get("jobs/" + job.get("job")).json();
    }
    return job;
  }
}
