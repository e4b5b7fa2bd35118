package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.data.Names;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Enrolment;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.Verification;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * People and their faces in one file, with the model that is fitted to them. It needs none of the
 * photos once they are enrolled, and its answers follow its contents, not their order.
 *
 * <p>Each method that changes it is one transaction. Any number of threads and programs may use it
 * at once, and each sees the others' changes. After a change, the next question refits the model.
 *
 * <pre>{@code
 * try (Gallery gallery = Gallery.open(Path.of("people.faces"))) {
 *   gallery.enroll("Ada", Image.read(Path.of("ada.jpg")));
 *   List<Identification> found = gallery.identify(Image.read(Path.of("party.jpg")));
 * }
 * }</pre>
 */
public final class Gallery implements AutoCloseable {
  /** Up to this many faces, every change refits the model to all of them. */
  public static final int REFIT_LIMIT = 5000;

  private record Stored(long epoch, Recipe recipe) {}

  private final Database database;
  private final Recipe parts;
  private final int refitLimit;
  private final Fitter fitter;
  private volatile @Nullable Stored stored;
  private volatile boolean changed;

  Gallery(Path file, Recipe parts, int refitLimit) {
    this.database = new Database(file);
    this.parts = parts;
    this.refitLimit = refitLimit;
    this.fitter = new Fitter(database, this::recipe);
    Format.check(database);
  }

  /** Opens a gallery, or makes one with the default recipe. */
  public static Gallery open(Path file) {
    Format.createIfAbsent(file, Recipe.auto());
    return openExisting(file);
  }

  /** Opens a gallery, and refuses to make one. */
  public static Gallery openExisting(Path file) {
    return new Gallery(file, Recipe.NO_PARTS, REFIT_LIMIT);
  }

  /**
   * Opens a gallery, or makes one with this recipe. The recipe also supplies your own extractor,
   * distance or finder.
   *
   * @throws FacespaceException if the gallery holds faces under a recipe that contradicts this one
   */
  public static Gallery open(Path file, Recipe recipe) {
    Format.createIfAbsent(file, recipe);
    Gallery gallery = new Gallery(file, recipe, REFIT_LIMIT);
    Recipe present = gallery.recipe();
    if (!present.includes(recipe)) {
      gallery.adopt(recipe, "uses the recipe '" + present + "', not '" + recipe + "'", base -> {});
    }
    return gallery;
  }

  /** Opens or makes a gallery that keeps this model fixed, and only projects new faces. */
  public static Gallery open(Path file, Model model) {
    byte[] wanted = ModelFile.toBytes(Enrolment.on(model).base());
    Format.createIfAbsent(file, model.recipe());
    Gallery gallery = new Gallery(file, model.recipe(), REFIT_LIMIT);
    if (!Arrays.equals(wanted, gallery.read(rows -> rows.part("base").orElse(new byte[0])))) {
      gallery.adopt(model.recipe(), "was not made with this model", base -> base.fix(model));
    }
    return gallery;
  }

  private void adopt(Recipe recipe, String objection, Consumer<Base> finish) {
    write(
        rows -> {
          if (!rows.isEmpty() || !Sightings.isEmpty(rows)) {
            throw new FacespaceException(
                "%s %s. Leave those options out, or enrol into a new gallery."
                    .formatted(file(), objection));
          }
          rows.sql.run("UPDATE gallery SET fixed = 0");
          rows.put("recipe", 0, recipe.toBytes());
          rows.touch(false);
          finish.accept(new Base(rows, recipe));
        });
  }

  public Path file() {
    return database.file();
  }

  public Recipe recipe() {
    return read(this::recipe);
  }

  private Recipe recipe(Rows rows) {
    long epoch = rows.state().epoch();
    Stored known = stored;
    if (known == null || known.epoch() != epoch) {
      known = new Stored(epoch, rows.recipe(parts));
      stored = known;
    }
    return known.recipe();
  }

  /** Whether the model is the user's own, which no change to the faces refits. */
  public boolean hasFixedModel() {
    return read(Rows::state).fixed();
  }

  /** Whether a change refits the model: it is not fixed, and within {@link #REFIT_LIMIT}. */
  public boolean refitsToEveryFace() {
    return read(rows -> !rows.has("base"));
  }

  /** The same model as {@link #model()}, with thresholds learnt with these strangers as well. */
  public Model model(List<Appearance> strangers) {
    return fitter.modelWith(strangers);
  }

  /**
   * The model of the gallery as it is now. Later changes do not reach it.
   *
   * @throws FacespaceException if nobody is enrolled
   */
  public Model model() {
    return fitter.model();
  }

  /** An answer for each face in the picture, largest first. */
  public List<Identification> identify(Image picture) {
    return model().identify(picture);
  }

  public List<Identification> identify(Image picture, Query query) {
    return model().identify(picture, query);
  }

  /**
   * Compares a face with all of one person's. {@link Verification#nearest} counts in {@link
   * #faces}.
   */
  public Verification verify(Specimen face, String name, double falseAcceptRate) {
    List<Appearance> own = read(rows -> rows.appearances(new People(rows).facesOf(name)));
    return recipe().likeness().verify(face.appearance(), own, falseAcceptRate);
  }

  /**
   * Adds the face in a picture; of several, the one that is clearly this person's.
   *
   * @throws FacespaceException if it shows no face, or none is clearly theirs
   */
  public Enrolled enroll(String name, Image picture) {
    String clean = Names.clean(name);
    Specimen face = intake(recipe()).take(clean, picture, "The picture");
    return enroll(List.of(new NewFace(clean, face, "")));
  }

  /** Adds faces that {@link #recipe} has described. */
  public Enrolled enroll(List<NewFace> faces) {
    return enroll(
        recipe(),
        staging ->
            faces.forEach(
                f -> staging.add(Names.clean(f.name()), f.specimen(), f.source(), f.view())));
  }

  /**
   * Adds a face from each photo, reading them on all cores. A photo that cannot be used goes to the
   * listener, and the rest go on.
   *
   * @param strangers photos of other people, kept only to set the thresholds; may be empty
   * @param intake {@link #intake}'s, for {@link #recipe} or the same with another finder
   */
  public Enrolled enroll(
      List<Labelled> photos, List<Path> strangers, Intake intake, Intake.Listener listener) {
    return enroll(
        recipe(),
        staging -> {
          intake.read(
              photos,
              listener,
              taken -> {
                Member member = taken.toExample(0).member();
                String name = Names.clean(member.name());
                staging.add(name, taken.specimen(), member.source(), member.view());
              });
          intake.strangers(strangers, listener).forEach(s -> staging.add(Rows.STRANGER, s, "", ""));
        });
  }

  /**
   * Adds a face from each photo of a folder or list.
   *
   * @throws FacespaceException if any photo cannot be used, and then adds none
   */
  public Enrolled enroll(Path source) {
    return enroll(Source.read(source), List.of(), intake(recipe()), Intake.Listener.STRICT);
  }

  private Enrolled enroll(Recipe recipe, Consumer<Staging> gather) {
    return database.connected(
        sql -> {
          Staging staging = new Staging(sql);
          gather.accept(staging);
          staging.finish();
          return Database.transaction(
              sql, unused -> moveIn(new Rows(database, sql), staging, recipe));
        });
  }

  private Enrolled moveIn(Rows rows, Staging staging, Recipe used) {
    if (!recipe(rows).toString().equals(used.toString())) {
      throw new FacespaceException(file() + " was given another recipe meanwhile. Enrol again.");
    }
    Enrolled enrolled = staging.moveIn();
    if (enrolled.added() > 0) {
      rows.touch(true);
      settle(rows);
    }
    return enrolled;
  }

  /** Chooses among a photo's faces with the help of those that are enrolled. */
  public Intake intake(Recipe recipe) {
    return new Intake(recipe, name -> read(rows -> rows.appearances(rows.entriesOf(name))));
  }

  /** Everybody, by name. */
  public List<Person> people() {
    return read(Rows::people);
  }

  /** One person's faces, in the order of their enrolment. */
  public List<Member> faces(String name) {
    return read(rows -> new People(rows).facesOf(name).stream().map(Rows.Entry::member).toList());
  }

  /** Everybody's faces with their features, in the order of their enrolment. */
  public List<Example> examples() {
    return read(rows -> rows.examples(rows.entries()));
  }

  /** A face's aligned crop, as JPEG. */
  public byte[] crop(long face) {
    return read(rows -> new People(rows).crop(face));
  }

  /** The index of albums that this file holds. */
  public Sightings sightings() {
    return new Sightings(database);
  }

  /** Likely mistakes among the enrolled faces, the surest first. */
  public List<Suspicion> check() {
    return Suspicion.among(examples(), recipe().likeness());
  }

  /** Gives a person a name that nobody else has. */
  public void rename(String name, String newName) {
    write(rows -> new People(rows).rename(name, newName));
  }

  /** Gives all of one person's faces to another, who keeps their name. */
  public void merge(String name, String into) {
    write(rows -> new People(rows).merge(name, into));
  }

  /** Removes faces by their {@link Member#id}. A person with none left is gone. */
  public void remove(List<Long> faces) {
    erase(rows -> new People(rows).remove(faces));
  }

  /**
   * Removes a person's name, faces, vectors and share of the fitted model from the file's bytes. A
   * fixed model stays as the user trained it.
   */
  public void forget(String name) {
    erase(rows -> new People(rows).forget(name, recipe(rows)));
  }

  private void erase(Consumer<Rows> deletion) {
    write(
        rows -> {
          deletion.accept(rows);
          new Base(rows, recipe(rows)).discard();
        });
    // Deleting overwrites the rows, but copies that SQLite once moved may lie in pages' free space.
    database.connected(sql -> sql.run("VACUUM"));
  }

  private <T> T read(Function<Rows, T> work) {
    return database.readRows(work);
  }

  private void write(Consumer<Rows> change) {
    database.write(
        sql -> {
          Rows rows = new Rows(database, sql);
          change.accept(rows);
          rows.touch(false);
          settle(rows);
          return rows;
        });
  }

  private void settle(Rows rows) {
    new Base(rows, recipe(rows)).update(refitLimit);
    changed = true;
  }

  /** Stores the model if it had to be fitted, so that the next program need not fit it again. */
  @Override
  public void close() {
    if (changed && read(rows -> !rows.has("base") && rows.hasAnybody())) {
      fitter.model();
    }
    changed = false;
    fitter.save();
  }
}
