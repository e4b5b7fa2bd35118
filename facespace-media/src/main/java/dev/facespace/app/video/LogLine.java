package dev.facespace.app.video;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.recipe.Identification;
import dev.facespace.track.Visit;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A visit as the log has it. Scripts rely on its fields: add to them, never change them.
 *
 * @param time the clock time at which the visit began, where that is known
 */
public record LogLine(Visit visit, Optional<String> place, Optional<OffsetDateTime> time) {
  /** The {@link #fields} that make a row of CSV. */
  public static final List<String> COLUMNS =
      List.of(
          "track", "verdict", "name", "place", "start", "end", "time", "score", "strangerChance");

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

  /** The name, or else the verdict. */
  public String label() {
    return visit.name().orElse(visit.identification().verdict().toString());
  }

  /** The log's fields in their order. A value is text, a number, null or a list of such maps. */
  public Map<String, @Nullable Object> fields() {
    Identification found = visit.identification();
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("track", visit.track());
    line.put("verdict", found.verdict().toString());
    line.put("name", visit.name().orElse(null));
    line.put("place", place.orElse(null));
    line.put("start", rounded(visit.start()));
    line.put("end", rounded(visit.end()));
    line.put("time", time.map(CLOCK::format).orElse(null));
    line.put("score", (float) found.candidates().get(0).score());
    found.strangerChance().ifPresent(chance -> line.put("strangerChance", (float) chance));
    if (!visit.expressions().isEmpty()) {
      line.put("expressions", visit.expressions().stream().map(LogLine::fields).toList());
    }
    return line;
  }

  private static Map<String, Object> fields(Visit.Expression stretch) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("expression", stretch.label());
    fields.put("start", rounded(stretch.start()));
    fields.put("end", rounded(stretch.end()));
    return fields;
  }

  /** The {@link #fields} as one line of JSON. */
  public String toJson() {
    try {
      return Mapper.INSTANCE.writeValueAsString(fields());
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Made on first use, since that is slow. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE = new ObjectMapper();
  }

  /** Such as {@code neutral 0.00-2.40, smile 2.40-3.10}. */
  public String expressions() {
    return visit.expressions().stream()
        .map(one -> one.label() + " " + rounded(one.start()) + "-" + rounded(one.end()))
        .collect(Collectors.joining(", "));
  }

  private static BigDecimal rounded(double seconds) {
    return BigDecimal.valueOf(seconds).setScale(2, RoundingMode.HALF_UP);
  }
}
