package dev.facespace.internal.cli;

import dev.facespace.feature.Patches;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Rebuilder;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.Text;
import dev.facespace.internal.draw.Difference;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reconstruct",
    description =
        "Rebuild faces from their eigenface weights, or any picture from its own patches.",
    customSynopsis = {
      "facespace reconstruct [OPTIONS] GALLERY|MODEL PICTURE...",
      "       facespace reconstruct [OPTIONS] --patches SIDE PICTURE..."
    },
    footer = {
      "%nExamples:",
      "  facespace reconstruct people.faces probe.jpg --output rebuilt/",
      "  facespace reconstruct orl.model s1/6.pgm --components 5,20,40 --output rebuilt/",
      "  facespace reconstruct --patches 12 --components 6,3 butterfly.jpg --output rebuilt/"
    })
final class ReconstructCommand extends Subcommand {
  private static final int USUAL_PATCH_COMPONENTS = 6;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A gallery or model, unless --patches is given; then pictures or folders.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--components",
      paramLabel = "K",
      split = ",",
      description = "Rebuild from K components. Default: the model's, or 6 for patches.")
  private List<Integer> components = new ArrayList<>();

  @Option(
      names = "--patches",
      paramLabel = "SIDE",
      description = "Compress by PCA on the picture's own patches of SIDE x SIDE pixels.")
  private @Nullable Integer side;

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FOLDER",
      description = "Write the pictures here. For one picture, it may be a .png file.")
  private @Nullable Path destination;

  @Mixin private Probes.AlignedOption aligned = new Probes.AlignedOption();

  /**
   * A line of results.
   *
   * @param tag what sets its files' names apart from those of the picture's other lines
   * @param sheet what explains the rebuilt picture
   */
  private record Result(Json json, String text, String tag, Image rebuilt, Supplier<Image> sheet) {}

  @Override
  void run() {
    components.forEach(count -> Require.atLeast("components", count, 1));
    Path space = files.get(0);
    if (side != null) {
      int pixels = side;
      process(files, file -> compress(file, pixels), "patch components pixelError ratio");
    } else if (files.size() == 1) {
      throw new IllegalArgumentException(
          "Give a gallery or model and then pictures, or pictures and --patches 12.");
    } else if (Inputs.isModel(space)) {
      rebuild(Rebuilder.of(Model.load(space), space));
    } else {
      try (Gallery gallery = Gallery.openExisting(space)) {
        rebuild(Rebuilder.of(gallery, components.stream().mapToInt(k -> k).max()));
      }
    }
  }

  private void rebuild(Rebuilder rebuilder) {
    int all = rebuilder.space().components();
    if (components.stream().anyMatch(count -> count > all)) {
      console.note("This space has only " + Words.components(all) + ".");
    }
    List<Integer> counts =
        components.isEmpty()
            ? List.of(all)
            : components.stream().map(count -> Math.min(count, all)).distinct().toList();
    Recipe recipe = aligned.applyTo(rebuilder.recipe());
    process(
        files.subList(1, files.size()),
        file -> {
          List<Specimen> faces = recipe.specimens(Image.read(file));
          List<Result> results = new ArrayList<>();
          for (int i = 0; i < faces.size(); i++) {
            String tag = faces.size() > 1 ? "-face" + (i + 1) : "";
            results.addAll(rebuild(rebuilder, faces.get(i), tag, counts));
          }
          return results;
        },
        Output.BOX + " components distance pixelError nearest");
  }

  private static List<Result> rebuild(
      Rebuilder rebuilder, Specimen face, String tag, List<Integer> counts) {
    Rebuilder.Match nearest = rebuilder.nearest(face);
    List<Result> results = new ArrayList<>();
    for (int count : counts) {
      PictureSpace.Reconstruction made =
          rebuilder.space().truncated(count).reconstruct(face.crop());
      Image original = made.original();
      Sheets sheet =
          new Sheets()
              .with(original, "face")
              .with(made.rebuilt(), "rebuilt from " + count)
              .with(Difference.between(original, made.rebuilt()), "what is missing");
      sheet
          .with(nearest.picture(), "nearest: " + nearest.name())
          .with(Difference.between(original, nearest.picture()), "where they differ");
      Json json =
          Json.object()
              .put("box", Answers.box(face.face().box()))
              .put("components", count)
              .put("distance", (float) made.distance())
              .put("pixelError", (float) made.pixelError())
              .put("nearest", nearest.name());
      String text =
          " %s  %s: %s from face space, %s grey levels a pixel; nearest: %s"
              .formatted(
                  Words.box(face.face().box()),
                  Words.components(count),
                  Text.rounded(made.distance(), 6),
                  Text.rounded(made.pixelError(), 3),
                  nearest.name());
      results.add(new Result(json, text, tag + "-" + count, made.rebuilt(), sheet::inRow));
    }
    return results;
  }

  private List<Result> compress(Path file, int pixels) {
    Image picture = Image.read(file);
    Patches patches = Patches.of(picture, pixels);
    List<Result> results = new ArrayList<>();
    for (int count : components.isEmpty() ? List.of(USUAL_PATCH_COMPONENTS) : components) {
      Patches.Compression made = patches.compress(count);
      int kept = made.basis().size();
      Json json =
          Json.object()
              .put("patch", pixels)
              .put("components", kept)
              .put("pixelError", (float) made.pixelError())
              .put("ratio", (float) made.ratio());
      String text =
          "  Each patch reduced from %d numbers to %d: RMS error %s levels, compression %s to 1 with the basis"
              .formatted(
                  patches.dimension(),
                  kept,
                  Text.rounded(made.pixelError(), 3),
                  Text.rounded(made.ratio(), 3));
      results.add(
          new Result(
              json, text, "-" + count, made.rebuilt(), () -> Sheets.ofPatches(picture, made)));
    }
    return results;
  }

  private void process(List<Path> arguments, Function<Path, List<Result>> work, String fields) {
    List<Path> pictures = Inputs.pictures(arguments, console);
    boolean oneFile = destination != null && OutputFile.hasExtension(destination, "png");
    if (destination != null
        && destination.toString().matches("(?i).*\\.(jpe?g|gif|pgm|bmp|webp|tiff?)")) {
      throw new IllegalArgumentException(
          destination + " cannot be written: name a .png file or a folder.");
    }
    if (oneFile && pictures.size() > 1) {
      throw new IllegalArgumentException(
          destination + " can hold one picture. Name a folder for several.");
    }
    Optional<OutputFolder> folder = OutputFolder.ifAsked(oneFile ? null : destination, pictures);
    Output.Lines lines = output.open("file " + fields + " rebuilt explained");
    BiConsumer<Path, List<Result>> print =
        (file, results) -> {
          for (Result result : results) {
            Json json = Json.object().put("file", file).putAll(result.json());
            String text = file + result.text();
            if (destination != null) {
              String tag = results.size() > 1 ? result.tag() : "";
              Path rebuilt =
                  write(folder, file, oneFile ? tag : tag + "-rebuilt", result.rebuilt());
              Path explained = write(folder, file, tag + "-explained", result.sheet().get());
              json.put("rebuilt", rebuilt).put("explained", explained);
              text += "\n  Wrote " + rebuilt + " and " + explained + ".";
            }
            lines.add(json, text);
          }
        };
    nothingDone = !Probes.each(pictures, console, work, print);
  }

  /** Into the folder, or else beside the one file that was named. */
  private Path write(Optional<OutputFolder> folder, Path input, String tag, Image picture) {
    if (folder.isPresent()) {
      return folder.get().write(input, tag + ".png", picture);
    }
    Path file = Path.of(String.valueOf(destination).replaceFirst("(?i)(?=\\.png$)", tag));
    return new OutputFile(file, SignedPictures.SIGNATURE).write(SignedPictures.png(picture));
  }
}
