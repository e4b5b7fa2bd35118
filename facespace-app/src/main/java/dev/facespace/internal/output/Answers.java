package dev.facespace.internal.output;

import dev.facespace.detect.Face;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Suspicion;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.internal.Text;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Survey;
import dev.facespace.recipe.Verification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The library's results as JSON. Scripts rely on these fields: add to them, never change them. */
public final class Answers {
  private Answers() {}

  /** Whole pixels. */
  public static Json box(Box box) {
    return Json.object()
        .put("x", Math.round(box.x()))
        .put("y", Math.round(box.y()))
        .put("width", Math.round(box.width()))
        .put("height", Math.round(box.height()));
  }

  /** The fields with which the line of a face begins. */
  public static Json located(Object file, Face face) {
    return Json.object().put("file", file).put("box", box(face.box()));
  }

  public static Json identification(String file, Identification found) {
    Optional<Candidate> best = found.candidates().stream().findFirst();
    Json line =
        line(file, box(found.face().box()), found.verdict().toString())
            .put("name", found.name())
            .put("score", best.map(one -> (float) one.score()))
            .put("candidates", found.candidates().stream().map(Answers::candidate).toList())
            .put("nearest", best.map(one -> one.nearest().source()));
    found.strangerChance().ifPresent(chance -> line.put("strangerChance", (float) chance));
    found.view().ifPresent(view -> line.put("view", view));
    found.reason().ifPresent(reason -> line.put("reason", reason));
    return line;
  }

  private static Json candidate(Candidate candidate) {
    return Json.object()
        .put("name", candidate.name())
        .put("score", (float) candidate.score())
        .put("distance", (float) candidate.distance())
        .put("face", candidate.nearest().id());
  }

  /** A line for each face in a file, or one that tells why there is none. */
  public static List<Json> lines(Survey.Result result) {
    String file = result.file().toString();
    return result.faces().isEmpty()
        ? List.of(result.error().map(message -> error(file, message)).orElse(noFace(file)))
        : result.faces().stream().map(face -> identification(file, face)).toList();
  }

  public static Json noFace(String file) {
    return line(file, null, "no-face");
  }

  public static Json error(String file, String message) {
    return line(file, null, "error").put("message", message);
  }

  private static Json line(String file, @Nullable Json box, String verdict) {
    return Json.object()
        .put("file", file)
        .put("box", box)
        .put("verdict", verdict)
        .put("name", null)
        .put("score", null)
        .put("candidates", List.of());
  }

  public static Json detection(String file, Face face) {
    List<Json> landmarks = new ArrayList<>();
    Iterator<Face.Landmark> names = EnumSet.allOf(Face.Landmark.class).iterator();
    for (Point point : face.landmarks().stream().limit(Face.STEADY).toList()) {
      landmarks.add(
          Json.object()
              .put("name", Text.key(names.next()))
              .put("x", Math.round(point.x() * 10) / 10.0)
              .put("y", Math.round(point.y() * 10) / 10.0));
    }
    return located(file, face)
        .put("confidence", (float) face.confidence())
        .put("landmarks", landmarks);
  }

  public static Json verification(Verification answer) {
    return Json.object()
        .put("verdict", answer.same() ? "same" : "different")
        .put("same", answer.same())
        .put("score", (float) answer.score())
        .put("strangerChance", (float) answer.strangerChance());
  }

  public static Json person(Person person) {
    return Json.object().put("name", person.name()).put("faces", person.faces());
  }

  /** The id and the caller's key. */
  public static Json identity(Identity person) {
    return Json.object().put("person", person.id()).put("key", person.key());
  }

  public static Json enrolled(Enrolled.Entry face) {
    return Json.object()
        .put("face", face.face())
        .put("name", face.person().name())
        .putAll(identity(face.person()))
        .put("source", face.source());
  }

  public static Json member(Member face) {
    return Json.object()
        .put("face", face.id())
        .put("name", face.name())
        .put("source", face.source())
        .put("view", face.view().isEmpty() ? null : face.view());
  }

  public static Json suspicion(Suspicion doubt) {
    return Json.object()
        .put("kind", Text.key(doubt.kind()))
        .put("face", member(doubt.face()))
        .put("other", member(doubt.other()))
        .put("score", (float) doubt.score())
        .put("message", doubt.message());
  }

  /** A model, and the file that it was written to. */
  public static Json saved(Model model, Path file) {
    return Json.object().put("model", file).putAll(info(model.recipe(), Optional.of(model)));
  }

  /** What {@code info} tells. A gallery that holds nobody has no model. */
  public static Json info(Recipe recipe, Optional<Model> model) {
    List<Person> people = model.map(Model::people).orElse(List.of());
    return Json.object()
        .put("recipe", recipe.name())
        .put("options", recipe.options())
        .put("stages", model.map(Model::stages).orElse(List.of()))
        .put("components", model.map(Model::components).orElse(0))
        .put("eigenvalues", model.map(Model::eigenvalues).orElse(new double[0]))
        .put("thresholds", model.map(Model::thresholds))
        .put("faces", people.stream().mapToLong(Person::faces).sum())
        .put("people", people.stream().map(Answers::person).toList());
  }
}
