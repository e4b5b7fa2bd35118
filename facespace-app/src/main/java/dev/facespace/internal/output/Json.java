package dev.facespace.internal.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Jackson's object node, with a {@link #put} that takes any value. */
public record Json(ObjectNode node) {
  /** Jackson's streaming writer alone: its object mapper would slow every start. */
  private static final JsonFactory FACTORY = new JsonFactory();

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  public static Json object() {
    return new Json(NODES.objectNode());
  }

  public static Json of(Map<String, ? extends @Nullable Object> fields) {
    return new Json((ObjectNode) nodeOf(fields));
  }

  /**
   * Sets a field. An empty optional is null, and whatever is no number, boolean, list or object is
   * text.
   */
  public Json put(String name, @Nullable Object value) {
    node.set(name, nodeOf(value));
    return this;
  }

  public Json putAll(Json other) {
    node.setAll(other.node);
    return this;
  }

  private static JsonNode nodeOf(@Nullable Object value) {
    if (value instanceof Json object) {
      return object.node;
    } else if (value instanceof Optional<?> optional) {
      return nodeOf(optional.orElse(null));
    } else if (value instanceof OptionalInt optional) {
      return nodeOf(optional.stream().boxed().findAny());
    } else if (value instanceof OptionalDouble optional) {
      return nodeOf(optional.stream().boxed().findAny());
    } else if (value instanceof List<?> list) {
      return NODES.arrayNode().addAll(list.stream().map(Json::nodeOf).toList());
    } else if (value instanceof Map<?, ?> map) {
      Json object = object();
      map.forEach((name, field) -> object.put(name.toString(), field));
      return object.node;
    } else if (value instanceof double[] numbers) {
      return nodeOf(Arrays.stream(numbers).boxed().toList());
    } else if (value instanceof float[] numbers) {
      ArrayNode array = NODES.arrayNode();
      for (float number : numbers) {
        array.add(number);
      }
      return array;
    } else if (value instanceof Float number) {
      return NODES.numberNode(number);
    } else if (value instanceof Double number) {
      return NODES.numberNode(number);
    } else if (value instanceof Number number) {
      return NODES.numberNode(new BigDecimal(number.toString()));
    } else if (value instanceof Boolean truth) {
      return NODES.booleanNode(truth);
    }
    return value == null ? NODES.nullNode() : NODES.textNode(value.toString());
  }

  /**
   * The number or text at a path of field names and list places, such as {@code candidates.0.name}.
   */
  public Optional<Object> at(String path) {
    JsonNode value = node.at("/" + path.replace('.', '/'));
    return value.isNull() || value.isMissingNode()
        ? Optional.empty()
        : Optional.of(value.isNumber() ? value.numberValue() : value.asText());
  }

  public byte[] toBytes() {
    return toString().getBytes(StandardCharsets.UTF_8);
  }

  /** The object on one line. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonParser tree = node.traverse();
        JsonGenerator out = FACTORY.createGenerator(text)) {
      tree.nextToken();
      out.copyCurrentStructure(tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
