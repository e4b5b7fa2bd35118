package dev.facespace.spark;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Survey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Identifies the faces in many pictures on a cluster. Each executor gets a copy of the model. */
public final class SparkIdentifier {
  private static final int CHUNK = 1000;

  private final Model model;
  private final Query query;

  /** Takes a model that keeps faces, such as a gallery's. */
  public SparkIdentifier(Model model, Query query) {
    if (model.members().isEmpty()) {
      throw new FacespaceException(
          "This model keeps no faces. Enrol people into a gallery that uses it, and give that.");
    }
    this.model = model;
    this.query = query;
  }

  /**
   * A JSON object for each face, or one for a picture with no face or an error, with the fields of
   * the {@code identify} command.
   *
   * @param files the pictures' paths, which every executor must be able to read
   */
  public JavaRDD<ObjectNode> identify(JavaRDD<String> files) {
    Broadcast<Shipped<Model>> shipped =
        JavaSparkContext.fromSparkContext(files.context()).broadcast(Shipped.of(model).checked());
    int top = query.top();
    double rate = query.falseAcceptRate();
    return files.mapPartitions(
        part ->
            Chunks.flatMap(
                part, CHUNK, chunk -> answers(shipped.value().get(), chunk, new Query(top, rate))));
  }

  private static List<ObjectNode> answers(Model model, List<String> files, Query query) {
    List<ObjectNode> lines = new ArrayList<>();
    Survey.identify(
        model,
        files.stream().map(Path::of).toList(),
        query,
        result -> {
          if (result.error().isPresent()) {
            lines.add(line(result.file(), "error").put("message", result.error().get()));
          } else if (result.faces().isEmpty()) {
            lines.add(line(result.file(), "no-face"));
          }
          result.faces().forEach(face -> lines.add(line(result.file(), face)));
        });
    return lines;
  }

  private static ObjectNode line(Path file, String verdict) {
    ObjectNode line = JsonNodeFactory.instance.objectNode().put("file", file.toString());
    line.putNull("box")
        .put("verdict", verdict)
        .putNull("name")
        .putNull("score")
        .putArray("candidates");
    return line;
  }

  private static ObjectNode line(Path file, Identification found) {
    ObjectNode line = line(file, found.verdict().toString());
    Box box = found.face().box();
    line.putObject("box")
        .put("x", Math.round(box.x()))
        .put("y", Math.round(box.y()))
        .put("width", Math.round(box.width()))
        .put("height", Math.round(box.height()));
    found.name().ifPresent(name -> line.put("name", name));
    ArrayNode candidates =
        line.put("score", (float) found.candidates().get(0).score()).putArray("candidates");
    for (Candidate candidate : found.candidates()) {
      candidates.addObject().put("name", candidate.name()).put("score", (float) candidate.score());
    }
    return line;
  }
}
