package dev.facespace.app;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON object, built field by field. Values are text, numbers, booleans, lists and objects. */
public final class Json {
  /** Jackson's streaming writer alone: its object mapper would slow every start. */
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public static Json object() {
    return new Json();
  }

  public static Json of(Map<String, ? extends @Nullable Object> fields) {
    Json object = new Json();
    object.fields.putAll(fields);
    return object;
  }

  /** Sets a field. An empty {@link Optional} is null. */
  public Json put(String name, @Nullable Object value) {
    fields.put(name, value instanceof Optional<?> optional ? optional.orElse(null) : value);
    return this;
  }

  public Json putAll(Json other) {
    fields.putAll(other.fields);
    return this;
  }

  /** The value at a path of field names and list places, such as {@code candidates.0.name}. */
  public Optional<Object> at(String path) {
    Object value = this;
    for (String step : path.split("\\.", -1)) {
      if (value instanceof Json object) {
        value = object.fields.get(step);
      } else if (value instanceof List<?> list && Integer.parseInt(step) < list.size()) {
        value = list.get(Integer.parseInt(step));
      } else {
        return Optional.empty();
      }
    }
    return Optional.ofNullable(value);
  }

  /** The object on one line. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Json object) {
      write(out, object.fields);
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof double[] numbers) {
      out.writeArray(numbers, 0, numbers.length);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.writeObject(value);
    } else {
      out.writeString(value.toString());
    }
  }
}
