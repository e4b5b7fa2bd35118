package dev.facespace.spark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.facespace.FacespaceException;
import dev.facespace.internal.output.Answers;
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
    Broadcast<BroadcastForm<Model>> shipped =
        JavaSparkContext.fromSparkContext(files.context()).broadcast(BroadcastForm.of(model));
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
        result -> Answers.lines(result).forEach(line -> lines.add(line.node())));
    return lines;
  }
}
