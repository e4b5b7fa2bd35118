package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;

/**
 * A model's stored form, the same in a file and inside a gallery. An {@link Envelope} holds its
 * recipe, crop size, face test, faces, people, matcher and calibration.
 *
 * <p>Format 2 differs from format 1 in what {@link RecipeForm} and {@link Calibration} write, and
 * those two read both.
 */
public final class ModelFile {
  static final int VERSION = 2;

  private ModelFile() {}

  /** Whether the file begins as a model does, of pictures or of a table. */
  public static boolean isModel(Path file) {
    return Envelope.of(file).isPresent();
  }

  /** Refuses a place where saving would fail, or would destroy anything but a sound model. */
  public static void checkWritable(Path file) {
    Envelope.checkWritable(file);
  }

  public static byte[] toBytes(Model model) {
    return Envelope.PICTURES.seal(out -> write(model, out));
  }

  private static void write(Model model, BinaryWriter out) {
    out.bytes(RecipeForm.write(model.recipe()));
    FittedStages stages = model.fitted();
    stages.cropSize().write(out);
    stages.faceTest().write(out);
    stages.members().write(out);
    out.list(model.people(), person -> out.text(person.name()).integer(person.faces()));
    stages.matcher().write(out);
    stages.calibration().write(out);
  }

  /**
   * Reads the stored form.
   *
   * @param file where it was stored, for messages
   * @param parts a recipe that supplies the user's own extractor, distance or finder, if any
   */
  public static Model fromBytes(byte[] stored, String file, Recipe parts) {
    BinaryReader in = Envelope.PICTURES.open(stored, file);
    Recipe recipe = RecipeForm.read(in.bytes(), file, parts);
    CropSize cropSize = CropSize.read(in, recipe);
    FaceTest faceTest = FaceTest.read(in);
    Members members = Members.read(in);
    List<Person> people = in.list(() -> new Person(in.text(), in.integer()));
    Matcher matcher = members.trainer(recipe).read(in, members.labels());
    Calibration calibration = Calibration.read(in, members.calibrator(recipe));
    return new Model(
        recipe, new FittedStages(cropSize, matcher, members, calibration, faceTest, () -> people));
  }
}
