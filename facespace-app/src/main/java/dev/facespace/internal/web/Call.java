package dev.facespace.internal.web;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Query;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * One request: its parameters, and its answer. A parameter may stand in the path, in the query, in
 * the form beside an upload, or else in a JSON body. It serves one thread.
 */
final class Call {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int JPEG_QUALITY = 88;
  private static final String WHOLE = "a whole number";
  private static final String NUMBER = "a number";

  private enum Flag {
    TRUE,
    FALSE
  }

  private final Context context;
  private final Path scratch;
  private @Nullable JsonNode body;

  /** Takes the folder for its temporary files. */
  Call(Context context, Path scratch) {
    this.context = context;
    this.scratch = scratch;
    requireUtf8(Objects.requireNonNullElse(context.queryString(), ""));
  }

  /** Any other query would be read as other letters, or not at all. */
  private static void requireUtf8(String query) {
    try {
      UrlEncoded.decodeUtf8To(query, 0, query.length(), (name, value) -> {}, false, false, false);
    } catch (IllegalArgumentException e) {
      throw Upload.notText();
    }
    if (query.contains("\uFFFD")) {
      throw Upload.notText();
    }
  }

  Path scratch() {
    return scratch;
  }

  Context context() {
    return context;
  }

  /** Takes the body as a file. Ask for this before any parameter. */
  Upload upload(long limit) {
    Upload upload = Upload.of(context, limit, scratch);
    body = JSON.valueToTree(upload.fields());
    return upload;
  }

  private Optional<JsonNode> value(String name) {
    String text = context.pathParamMap().getOrDefault(name, context.queryParam(name));
    return text != null
        ? Optional.of(TextNode.valueOf(text))
        : Optional.ofNullable(body().get(name)).filter(value -> !value.isNull());
  }

  private JsonNode body() {
    if (body == null) {
      try {
        body = JSON.readTree(Upload.ofBody(context, Limits.JSON_BYTES).bytes());
      } catch (IOException e) {
        String why =
            e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
        throw new Problem(400, "The body is not JSON: " + why);
      }
    }
    return body;
  }

  Optional<String> optionalText(String name) {
    return value(name).map(value -> scalar(name, value));
  }

  String text(String name) {
    return optionalText(name).orElseThrow(() -> missing(name));
  }

  /** A person's name, in the spelling that the gallery keeps. */
  String name(String parameter) {
    return Names.clean(text(parameter));
  }

  Optional<String> optionalName(String parameter) {
    return optionalText(parameter).map(Names::clean);
  }

  /** The names that the query gives for a parameter, which may be repeated. */
  List<String> names(String parameter) {
    return context.queryParams(parameter).stream().map(Names::clean).toList();
  }

  /** One of an enum's constants, by its name in any case. */
  <E extends Enum<E>> E choice(String name, E usual) {
    List<E> all = List.of(usual.getDeclaringClass().getEnumConstants());
    String word = optionalText(name).orElse(usual.name());
    String words = all.toString().toLowerCase(Locale.ROOT);
    return all.stream()
        .filter(one -> one.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> new Problem(400, "'%s' must be one of %s.".formatted(name, words)));
  }

  /** False if it is not given. */
  boolean flag(String name) {
    return choice(name, Flag.FALSE) == Flag.TRUE;
  }

  int count(String name, int usual) {
    return Require.atLeast(name, optionalInteger(name).orElse(usual), 0);
  }

  Optional<Integer> optionalInteger(String name) {
    return optionalText(name).map(text -> parse(name, text, Integer::valueOf, WHOLE));
  }

  Optional<Double> optionalNumber(String name) {
    return optionalText(name).map(text -> parse(name, text, Double::valueOf, NUMBER));
  }

  long id(String name) {
    return parse(name, text(name), Long::valueOf, WHOLE);
  }

  List<Long> ids(String name) {
    return each(name, Long::valueOf, WHOLE);
  }

  List<Integer> integers(String name) {
    return each(name, Integer::valueOf, WHOLE);
  }

  List<Double> numbers(String name) {
    return each(name, Double::valueOf, NUMBER);
  }

  private <T> List<T> each(String name, Function<String, T> parser, String kind) {
    return list(name).stream().map(item -> parse(name, scalar(name, item), parser, kind)).toList();
  }

  /** A JSON array, or in a query its items with commas between them. */
  List<JsonNode> list(String name) {
    JsonNode value = value(name).orElseThrow(() -> missing(name));
    return value.isArray()
        ? value.valueStream().toList()
        : Stream.of(scalar(name, value).split(",", -1)).<JsonNode>map(TextNode::valueOf).toList();
  }

  /** The usual query, as changed by {@code top} and {@code falseAcceptRate}. */
  Query query(Query usual) {
    return new Query(
        optionalInteger("top").orElse(usual.top()),
        optionalNumber("falseAcceptRate").orElse(usual.falseAcceptRate()));
  }

  private static String scalar(String name, JsonNode value) {
    if (value.isContainerNode()) {
      throw new Problem(400, "'" + name + "' must be a single value, not a list or an object.");
    }
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(value.asText())) {
      throw Upload.notText();
    }
    return value.asText();
  }

  private static <T> T parse(String name, String text, Function<String, T> parser, String kind) {
    try {
      return parser.apply(text.strip());
    } catch (NumberFormatException e) {
      throw new Problem(400, "'%s' is '%.40s', but must be %s.".formatted(name, text, kind));
    }
  }

  private static Problem missing(String name) {
    return new Problem(400, "The parameter '" + name + "' is missing.");
  }

  void reply(Json answer) {
    reply("application/json", answer.toBytes());
  }

  void reply(String mediaType, byte[] content) {
    context.contentType(mediaType).result(content);
  }

  static byte[] jpeg(Image picture) {
    return picture.toJpeg(JPEG_QUALITY);
  }

  void replyJpeg(byte[] picture) {
    reply("image/jpeg", picture);
  }

  void replyPng(Image picture) {
    reply("image/png", picture.toPng());
  }

  /** Acknowledges a change. */
  void done() {
    context.status(204);
  }
}
