package dev.facespace.spark;

import dev.facespace.data.Labelled;
import dev.facespace.image.Size;
import dev.facespace.internal.output.Messages;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/** What an executor got from one photo. These are classes, since Kryo cannot read records. */
abstract class ReadPhoto implements Serializable {
  private static final long serialVersionUID = 1L;

  private ReadPhoto() {}

  /** Reads photos, each a file and a name, just as local training does. */
  static List<ReadPhoto> of(Recipe recipe, List<Tuple2<String, String>> photos) {
    List<ReadPhoto> readings = new ArrayList<>();
    Intake.Listener failures =
        note -> {
          if (note.kind() != Intake.Kind.CHOSEN) {
            readings.add(new Failure(note));
          }
        };
    new Intake(recipe)
        .read(
            photos.stream().map(photo -> new Labelled(Path.of(photo._1()), photo._2())).toList(),
            failures,
            (photo, face) -> readings.add(new Features(photo.name(), face.appearance())));
    return readings;
  }

  /** The face of a named photo. */
  static final class Features extends ReadPhoto {
    private static final long serialVersionUID = 1L;

    final String name;
    private final Sample features;
    private final Sample thumbnail;
    private final int width;
    private final int height;

    private Features(String name, Appearance face) {
      this.name = name;
      features = face.features();
      thumbnail = face.thumbnail();
      width = face.size().width();
      height = face.size().height();
    }

    Appearance appearance() {
      return new Appearance(features, thumbnail, new Size(width, height));
    }
  }

  /** Why a photo gave no face. The message names the file. */
  static final class Failure extends ReadPhoto {
    private static final long serialVersionUID = 1L;

    final String message;

    /** False if the photo was read, and only shows no face. */
    final boolean isFailure;

    private Failure(Intake.Note note) {
      message = Messages.of(note);
      isFailure = note.kind() == Intake.Kind.FAILED;
    }
  }
}
