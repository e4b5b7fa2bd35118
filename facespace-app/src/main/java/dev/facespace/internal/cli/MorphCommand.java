package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Morph;
import dev.facespace.gallery.Rebuilder;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.Text;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "morph",
    description = "Move a face toward an expression or another face, or along an eigenface.",
    footer = {
      "%nExamples:",
      "  facespace morph moods.faces me.jpg --expression happy --output smile.gif",
      "  facespace morph people.faces me.jpg --eigenface 2 --output strip.png",
      "  facespace morph people.faces me.jpg --toward you.jpg --output both.png"
    })
final class MorphCommand extends Subcommand {
  private static final int MOST_STEPS = 120;
  private static final double MOST_AMOUNT = 100;

  @Parameters(
      index = "0",
      paramLabel = "GALLERY|MODEL",
      description = "The faces that the direction is learnt from.")
  private Path space = Path.of("");

  @Parameters(index = "1", paramLabel = "PICTURE", description = "The face to move.")
  private Path picture = Path.of("");

  @Option(
      names = {"--expression", "--label"},
      paramLabel = "NAME",
      description = "Toward one of the gallery's labels: an expression, a pose or a person.")
  private @Nullable String label;

  @Option(
      names = "--from",
      paramLabel = "NAME",
      description = "The label to move away from, such as 'normal'. Default: all the others.")
  private @Nullable String from;

  @Option(
      names = "--eigenface",
      paramLabel = "N",
      description = "Both ways along eigenface N, from 1.")
  private @Nullable Integer eigenface;

  @Option(
      names = "--toward",
      paramLabel = "PICTURE",
      description = "Toward the face in this picture.")
  private @Nullable Path other;

  @Option(
      names = "--amount",
      paramLabel = "X",
      description =
          "How far. Default: 1.5 times a label's difference, 3 standard deviations, or the whole way to a face (1).")
  private @Nullable Double amount;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Pictures on the way. Default: 7, or 15 for a GIF.")
  private @Nullable Integer steps;

  @Option(
      names = {"--output", "-o"},
      required = true,
      paramLabel = "FILE",
      description = "A strip (.png) or an animation (.gif).")
  private Path file = Path.of("");

  @Mixin private Probes.AlignedOption aligned = new Probes.AlignedOption();

  @Override
  void run() {
    boolean animated = OutputFile.hasExtension(file, "gif");
    int count = steps != null ? steps : animated ? 15 : 7;
    double end = amount != null ? amount : eigenface != null ? 3 : label != null ? 1.5 : 1;
    check(animated, count, end);
    OutputFile target = new OutputFile(file, SignedPictures.SIGNATURE);
    Morph morph = morph();
    double start = eigenface != null ? -end : 0;
    double[] positions =
        IntStream.range(0, count)
            .mapToDouble(i -> (start * (count - 1 - i) + end * i) / (count - 1))
            .toArray();
    target.write(animated ? animation(morph, positions) : strip(morph, positions));
    Json result = Json.object().put("file", picture).put("output", file).put("steps", count);
    String words = "Wrote %d steps to %s.".formatted(count, file);
    output.print("file output steps", result.put("positions", positions), words);
  }

  private void check(boolean animated, int count, double end) {
    if (Stream.of(label, eigenface, other).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException("Give one of --expression, --eigenface and --toward.");
    }
    if (from != null && label == null) {
      throw new IllegalArgumentException("--from goes with --expression. Leave it out.");
    }
    if (!animated && !OutputFile.hasExtension(file, "png")) {
      throw new IllegalArgumentException(
          file + " cannot be written: end its name with .png or .gif.");
    }
    Require.within("steps", count, 2, MOST_STEPS);
    Require.within("amount", end, -MOST_AMOUNT, MOST_AMOUNT);
    Require.atLeast("eigenface", eigenface == null ? 1 : eigenface, 1);
  }

  private Morph morph() {
    if (Inputs.isModel(space)) {
      if (label != null) {
        throw new FacespaceException(
            space + " is a model, and keeps no pictures of its labels. Give a gallery of them.");
      }
      Model model = Model.load(space);
      return morph(model.recipe(), axes -> Rebuilder.of(model, space).space());
    }
    try (Gallery gallery = Gallery.openExisting(space)) {
      if (label == null) {
        return morph(gallery.recipe(), axes -> Rebuilder.of(gallery, OptionalInt.of(axes)).space());
      }
      Image crop = crop(gallery.recipe(), picture);
      FaceSpace faces = FaceSpace.of(gallery);
      return from == null
          ? Morph.toward(crop, faces, label)
          : Morph.toward(crop, faces, List.of(from), label);
    }
  }

  private Morph morph(Recipe recipe, IntFunction<PictureSpace> eigenfaces) {
    Image crop = crop(recipe, picture);
    return eigenface != null
        ? Morph.along(crop, eigenfaces.apply(eigenface), eigenface - 1)
        : Morph.toward(crop, crop(recipe, Objects.requireNonNull(other)));
  }

  private Image crop(Recipe recipe, Path photo) {
    return Probes.subject(aligned.applyTo(recipe), photo);
  }

  private byte[] strip(Morph morph, double[] positions) {
    Sheets sheet = new Sheets();
    for (double position : positions) {
      String caption =
          eigenface != null ? Text.rounded(position, 2) + " sd" : Math.round(100 * position) + "%";
      sheet.with(morph.at(position), caption);
    }
    return SignedPictures.png(sheet.inRow());
  }

  /** There and back again. */
  private static byte[] animation(Morph morph, double[] positions) {
    List<Image> frames = new ArrayList<>();
    Arrays.stream(positions).forEach(position -> frames.add(Sheets.viewable(morph.at(position))));
    for (int i = positions.length - 2; i > 0; i--) {
      frames.add(frames.get(i));
    }
    return SignedPictures.gif(frames);
  }
}
