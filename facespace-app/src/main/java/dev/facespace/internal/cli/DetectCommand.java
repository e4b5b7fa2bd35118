package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.detect.FaceMap;
import dev.facespace.detect.Framing;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Text;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Marks;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.PictureSpace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "detect",
    description = "Find the faces in pictures, with their landmarks.",
    footer = {
      "%nExamples:",
      "  facespace detect photos/ --format json",
      "  facespace detect party.jpg --crops faces/ --annotate marked/",
      "  facespace detect scene.jpg --face-space orl.model --map maps/"
    })
final class DetectCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "PICTURE", description = "Files, or folders to search.")
  private List<Path> pictures = new ArrayList<>();

  @Option(
      names = "--min-face",
      paramLabel = "PIXELS",
      description = "The smallest face to look for. Default: follows the picture's size.")
  private @Nullable Integer minFace;

  @Option(names = "--crops", paramLabel = "FOLDER", description = "Write aligned faces here.")
  private @Nullable Path crops;

  @Option(names = "--size", paramLabel = "WxH", description = "The crops' size. Default: 96x120.")
  private @Nullable String size;

  @Option(names = "--annotate", paramLabel = "FOLDER", description = "Write marked copies here.")
  private @Nullable Path annotate;

  @Option(
      names = "--face-space",
      paramLabel = "MODEL",
      description =
          "Find whatever this eigenfaces model or gallery was trained on, by the face map.")
  private @Nullable Path faceSpace;

  @Option(names = "--map", paramLabel = "FOLDER", description = "Write the face maps here.")
  private @Nullable Path maps;

  @Override
  void run() {
    List<Path> files = Inputs.pictures(pictures, console);
    Optional<FaceMap> map = faceMap();
    FaceFinder finder = map.isPresent() ? map.get() : detector();
    Optional<OutputFolder> mapFolder = OutputFolder.ifAsked(maps, files);
    Framing framing = size == null ? Framing.PORTRAIT : Framing.PORTRAIT.withSize(Size.parse(size));
    Optional<OutputFolder> cropFolder = OutputFolder.ifAsked(crops, files);
    Optional<OutputFolder> copies = OutputFolder.ifAsked(annotate, files);
    Output.Lines lines = output.open("file " + Output.BOX + " confidence message");
    int failed =
        Attempt.each(
            files,
            file -> {
              Image picture = Image.read(file);
              List<Face> faces = finder.find(picture);
              for (int i = 0; cropFolder.isPresent() && i < faces.size(); i++) {
                cropFolder
                    .get()
                    .write(file, "-face" + (i + 1) + ".png", framing.crop(picture, faces.get(i)));
              }
              copies.ifPresent(
                  folder -> folder.write(file, "-faces.jpg", Marks.found(picture, faces)));
              mapFolder.ifPresent(
                  folder -> folder.write(file, "-map.png", map.orElseThrow().map(picture)));
              return faces;
            },
            (file, faces) -> print(lines, file.toString(), faces),
            (file, failure) -> lines.addError(file.toString(), Messages.of(failure)),
            "Finding faces",
            console);
    nothingDone = failed == files.size();
  }

  private Detector detector() {
    return minFace == null ? Detector.best() : Detector.best().withMinFace(minFace);
  }

  private Optional<FaceMap> faceMap() {
    if (faceSpace == null) {
      if (maps != null) {
        throw new IllegalArgumentException("--map needs --face-space, the model to map by.");
      }
      return Optional.empty();
    }
    String refusal =
        faceSpace + " does not hold one space of eigenfaces. Train with --recipe eigenfaces.";
    PictureSpace space =
        PictureSpace.eigenfacesOf(Inputs.model(faceSpace, console))
            .orElseThrow(() -> new FacespaceException(refusal));
    FaceMap map = FaceMap.of(space.subspace(), space.size());
    return Optional.of(minFace == null ? map : map.withMinFace(minFace));
  }

  private void print(Output.Lines lines, String file, List<Face> faces) {
    if (faces.isEmpty()) {
      console.note(file + " shows no face.");
    }
    for (Face face : faces) {
      String confidence = Text.rounded(face.confidence(), 2);
      lines.add(Answers.detection(file, face), Words.place(file, face) + "  " + confidence);
    }
  }
}
