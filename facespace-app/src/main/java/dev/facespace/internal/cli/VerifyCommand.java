package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.internal.Text;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.Verification;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Tell whether two photos, or a photo and a name, are the same person.",
    customSynopsis = {
      "facespace verify [OPTIONS] PICTURE PICTURE",
      "       facespace verify [OPTIONS] GALLERY PICTURE --name NAME"
    },
    footer = {
      "%nExamples:",
      "  facespace verify passport.jpg selfie.jpg",
      "  facespace verify people.faces selfie.jpg --name Ada"
    })
final class VerifyCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PICTURE|GALLERY", description = "What to compare with.")
  private Path first = Path.of("");

  @Parameters(index = "1", paramLabel = "PICTURE", description = "The photo in question.")
  private Path second = Path.of("");

  @Option(names = "--name", paramLabel = "NAME", description = "The person in the gallery.")
  private @Nullable String name;

  @Mixin private RateOption rate = new RateOption();
  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    double limit = rate.query().falseAcceptRate();
    Optional<Verification> answer;
    Json line = Json.object().put("file", second);
    if (name == null) {
      Recipe recipe = options.recipe().requireNetwork("This recipe");
      Optional<List<Appearance>> one = subject(recipe, first).map(f -> List.of(f.appearance()));
      Optional<Appearance> two = subject(recipe, second).map(Specimen::appearance);
      answer = one.flatMap(known -> two.map(face -> recipe.likeness().verify(face, known, limit)));
      line.put("nearest", first);
    } else {
      String person = name;
      try (Gallery gallery = Inputs.gallery(first, console)) {
        List<Member> own = gallery.faces(person);
        Recipe recipe = options.applyTo(gallery.recipe(), first);
        answer = subject(recipe, second).map(face -> gallery.verify(face, person, limit));
        line.put("name", person).put("nearest", answer.map(a -> own.get(a.nearest()).source()));
      }
    }
    Json noFace = Json.object().put("verdict", "no-face").put("same", false).put("score", null);
    output.print(
        "file verdict score strangerChance nearest",
        line.putAll(answer.map(Answers::verification).orElse(noFace)),
        answer.map(VerifyCommand::words).orElse("no-face"));
  }

  private Optional<Specimen> subject(Recipe recipe, Path file) {
    Image picture = Image.read(file);
    List<Face> faces = recipe.find(picture);
    Optional<Face> subject = MainFace.clear(faces, picture.size());
    if (faces.isEmpty()) {
      console.note(file + " shows no face.");
    } else if (subject.isEmpty()) {
      throw new FacespaceException(
          "%s shows %d faces and none is clearly its subject. Crop it to one, or use 'identify'."
              .formatted(file, faces.size()));
    } else if (faces.size() > 1) {
      String box = Words.box(subject.orElseThrow().box());
      console.note("%s shows %d faces; took the one at %s.".formatted(file, faces.size(), box));
    }
    return subject.map(face -> recipe.specimen(picture, face));
  }

  private static String words(Verification answer) {
    return "%s  (score %s, %s)"
        .formatted(
            answer.same() ? "same" : "different",
            Text.rounded(answer.score(), 3),
            Words.chance(answer.strangerChance()));
  }
}
