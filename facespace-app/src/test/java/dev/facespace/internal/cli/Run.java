package dev.facespace.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/** A command's exit status and what it printed. */
record Run(int status, String out, String err) {
  static Run of(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(out, err, Arrays.stream(words).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  List<JsonNode> lines() throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
  }
}
