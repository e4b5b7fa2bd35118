package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Internal;
import dev.facespace.internal.model.FrozenModel;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.Origin;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Schema;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.NoFaceException;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.SeveralFacesException;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.Verification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * People and their faces in one file, with the model that is fitted to them. It needs none of the
 * photos once they are enrolled, and its answers follow its contents, not their order.
 *
 * <p>Each method that changes it is one transaction, which {@link #undo} takes back. Any number of
 * threads and programs may use it at once, and each sees the others' changes. After a change, the
 * next question refits the model.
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

  private final Store store;

  Gallery(Path file, Recipe parts, int refitLimit) {
    this.store = new Store(file, parts, refitLimit);
  }

  /** Opens a gallery, or makes one with the default recipe. */
  public static Gallery open(Path file) {
    Schema.createIfAbsent(file, Recipe.auto());
    return openExisting(file).movedUp(note -> {});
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
    Schema.createIfAbsent(file, recipe);
    Gallery gallery = new Gallery(file, recipe, REFIT_LIMIT).movedUp(note -> {});
    Recipe present = gallery.recipe();
    if (!present.includes(recipe)) {
      gallery.adopt(
          recipe,
          "uses the recipe '" + present.inWords() + "', not '" + recipe.inWords() + "'",
          Optional.empty());
    }
    return gallery;
  }

  /** Opens or makes a gallery that keeps this model fixed, and only projects new faces. */
  public static Gallery open(Path file, Model model) {
    byte[] wanted = ModelFile.toBytes(FrozenModel.on(model).base());
    Schema.createIfAbsent(file, model.recipe());
    Gallery gallery = new Gallery(file, model.recipe(), REFIT_LIMIT);
    // Written again, because the stored one may be of an older format.
    Optional<byte[]> present =
        gallery.store.read(tables -> tables.models().base(model.recipe())).map(ModelFile::toBytes);
    if (present.filter(bytes -> Arrays.equals(bytes, wanted)).isEmpty()) {
      gallery.adopt(model.recipe(), "was not made with this model", Optional.of(model));
    }
    return gallery;
  }

  private void adopt(Recipe recipe, String objection, Optional<Model> fixed) {
    String remedy = "Leave those options out, convert it, or enrol into a new gallery.";
    store.adopt(recipe, fixed, "%s %s. %s".formatted(file(), objection, remedy));
  }

  public Path file() {
    return store.file();
  }

  public Recipe recipe() {
    return store.read(Tables::recipe);
  }

  /**
   * Moves the gallery to another recipe or network. People, statements and numbers stay. Enrolled
   * faces are described again from their stored pixels, and an album's faces from their photos;
   * those of photos that cannot be read now are taken up by a later scan.
   *
   * @throws FacespaceException if the model is fixed, or the recipe cannot serve the gallery's
   *     album
   */
  public void convert(Recipe recipe, Intake.Listener listener) {
    new Conversion(store, recipe, listener).run();
  }

  /**
   * Converts a gallery that was made without a network, if that can be had by now. {@link #open}
   * does so too.
   */
  @Internal
  public Gallery movedUp(Intake.Listener listener) {
    recipe()
        .improved()
        .filter(unused -> !hasFixedModel())
        .ifPresent(better -> Conversion.moveUp(store, better, listener));
    return this;
  }

  /** Whether the model is the user's own, which no change to the faces refits. */
  public boolean hasFixedModel() {
    return store.read(tables -> tables.models().isFixed());
  }

  /** Whether a change refits the model: it is not fixed, and within {@link #REFIT_LIMIT}. */
  public boolean refitsToEveryFace() {
    return store.read(tables -> !tables.models().hasBase());
  }

  /** The same model as {@link #model()}, with thresholds learnt with these strangers as well. */
  public Model model(List<Appearance> strangers) {
    return requireAnybody(store.model(strangers));
  }

  /**
   * The model of the gallery as it is now. Later changes do not reach it.
   *
   * @throws FacespaceException if nobody is enrolled
   */
  public Model model() {
    return requireAnybody(store.model());
  }

  /** The same, but while nobody is enrolled a model to which every face is unknown. */
  @Internal
  public Model modelOrEmpty() {
    return store.model();
  }

  private Model requireAnybody(Model model) {
    if (model.members().isEmpty()) {
      throw new FacespaceException(file() + " holds nobody yet. Enrol somebody first.");
    }
    return model;
  }

  /** An answer for each face in the picture, largest first. In an empty gallery each is unknown. */
  public List<Identification> identify(Image picture) {
    return identify(picture, Query.DEFAULT);
  }

  public List<Identification> identify(Image picture, Query query) {
    return modelOrEmpty().identify(picture, query);
  }

  /** An answer for each of these faces in the picture, which your own detector has found. */
  public List<Identification> identify(Image picture, List<Face> faces, Query query) {
    return modelOrEmpty().identify(picture, faces, query);
  }

  /**
   * Compares a face with all of one person's. {@link Verification#nearest} counts in {@link
   * #faces}.
   */
  public Verification verify(Specimen face, String name, double falseAcceptRate) {
    List<Appearance> own = store.read(t -> t.enrolments().appearances(edits(t).facesOf(name)));
    if (own.isEmpty()) {
      throw new NotFoundException(name + " has no enrolled face. Enrol a photo of them first.");
    }
    return likeness().verify(face.appearance(), own, falseAcceptRate);
  }

  /**
   * Adds the face in a picture; of several, the one that is clearly this person's.
   *
   * @throws NoFaceException if it shows none
   * @throws SeveralFacesException if none is clearly theirs
   */
  public Enrolled enroll(String name, Image picture) {
    return enroll(List.of(faceOf(name, picture)));
  }

  /**
   * The same for a person who has, or now gets, a key of your own.
   *
   * @throws FacespaceException if the name has another key, the key another name, or the face is
   *     somebody else's
   */
  public Enrolled enroll(String name, String key, Image picture) {
    return new EnrolmentRun(store, note -> {}).withKey(key).of(List.of(faceOf(name, picture)));
  }

  private NewFace faceOf(String name, Image picture) {
    String clean = Names.clean(name);
    return new NewFace(clean, intake(recipe()).take(clean, picture, "The picture"), "");
  }

  /** Adds one face of a picture, which you or your own detector have chosen. */
  public Enrolled enroll(String name, Image picture, Face face) {
    Specimen chosen = Origin.attach(picture, List.of(recipe().specimen(picture, face))).get(0);
    return enroll(List.of(new NewFace(name, chosen, "")));
  }

  /** Adds faces that {@link #recipe} has described. One that is under another name moves. */
  public Enrolled enroll(List<NewFace> faces) {
    return new EnrolmentRun(store, note -> {}).of(faces);
  }

  /**
   * Adds a face from each photo, reading them on all cores. A photo that cannot be used goes to the
   * listener, and the rest go on. So does a note on each face that changes its name, takes the
   * place of its file's old face, or is passed over because of a correction.
   *
   * @param strangers photos of other people, kept only to set the thresholds; may be empty
   * @param intake {@link #intake}'s, for {@link #recipe} or the same with another finder
   */
  public Enrolled enroll(
      List<Labelled> photos, List<Path> strangers, Intake intake, Intake.Listener listener) {
    return new EnrolmentRun(store, listener)
        .of(photos, false, strangers, intake.forGallery(this::appearancesOf));
  }

  /** The same for photos of one person, who has or now gets this key. */
  @Internal
  public Enrolled enrollWithKey(
      String key,
      List<Labelled> photos,
      List<Path> strangers,
      Intake intake,
      Intake.Listener listener) {
    return new EnrolmentRun(store, listener)
        .withKey(key)
        .of(photos, false, strangers, intake.forGallery(this::appearancesOf));
  }

  /** The same, but a photo with face tags gives every tagged face, under the name of its tag. */
  public Enrolled enrollWithTags(
      List<Labelled> photos, List<Path> strangers, Intake intake, Intake.Listener listener) {
    return new EnrolmentRun(store, listener)
        .of(photos, true, strangers, intake.forGallery(this::appearancesOf));
  }

  /**
   * Adds a face from each photo of a folder or list. In a folder, face tags come before paths.
   *
   * @throws FacespaceException if any photo cannot be used, and then adds none
   */
  public Enrolled enroll(Path source) {
    return new EnrolmentRun(store, Intake.Listener.STRICT)
        .of(Source.read(source), Files.isDirectory(source), List.of(), intake(recipe()));
  }

  /** Chooses among a photo's faces with the help of those that are enrolled. */
  public Intake intake(Recipe recipe) {
    return new Intake(recipe).forGallery(this::appearancesOf);
  }

  private List<Appearance> appearancesOf(String name) {
    return store.read(
        tables -> {
          Enrolments enrolments = tables.enrolments();
          return enrolments.appearances(
              tables.people().named(name).map(enrolments::of).orElse(List.of()));
        });
  }

  /** Everybody, by name, with the number of their enrolled faces. */
  public List<Person> people() {
    return store.read(tables -> tables.people().all());
  }

  /** Everybody's id and key, by name. */
  public List<Identity> identities() {
    return store.read(tables -> tables.people().identities());
  }

  /** The id and key of the person of this name, as an {@link Identification} gives it. */
  public Optional<Identity> identity(String name) {
    return store.read(t -> t.people().named(Names.tidy(name)).flatMap(t.people()::identity));
  }

  public Optional<Identity> identity(long id) {
    return store.read(tables -> tables.people().identity(id));
  }

  public Optional<Identity> identityOfKey(String key) {
    return store.read(tables -> tables.people().withKey(key));
  }

  /**
   * Gives a person a key of your own that nobody else has, in place of any other. "" takes it away.
   */
  public void setKey(String name, String key) {
    act("changing the key of " + name, edits -> edits.setKey(name, key));
  }

  /** One person's enrolled faces, in the order of their enrolment. */
  public List<Member> faces(String name) {
    return store.read(t -> edits(t).facesOf(name)).stream().map(Enrolments.Entry::member).toList();
  }

  /** Everybody's faces with their features, in the order of their enrolment. */
  public List<Example> examples() {
    return store.read(tables -> tables.enrolments().examples(tables.enrolments().all()));
  }

  /** A face's aligned crop, as JPEG. */
  public byte[] crop(long face) {
    return store.read(tables -> tables.enrolments().crop(edits(tables).face(face)));
  }

  /** Likely mistakes among the enrolled faces, the surest first, but none that is settled. */
  public List<Suspicion> check() {
    List<Example> faces = examples();
    List<Suspicion> all = faces.isEmpty() ? List.of() : Review.of(faces, likeness());
    return store.read(tables -> all.stream().filter(one -> !one.isSettled(tables)).toList());
  }

  private Likeness likeness() {
    Likeness usual = recipe().likeness();
    return usual.knowsStrangers() ? usual : model().likeness();
  }

  /** Gives a person a name that nobody else has. */
  public void rename(String name, String newName) {
    act("renaming " + name + " to " + newName, edits -> edits.rename(name, newName));
  }

  /** Gives all of one person's faces to another, who keeps their name, id and any key. */
  public void merge(String name, String into) {
    act("merging " + name + " into " + into, edits -> edits.merge(name, into));
  }

  /** Gives faces, by their {@link Member#id}, to a person, who may be new. */
  public void move(List<Long> faces, String name) {
    move(faces.stream().distinct().collect(Collectors.toMap(face -> face, face -> name)));
  }

  /** Gives each of some faces to a person of its own. */
  public void move(Map<Long, String> names) {
    act("the last move of faces", edits -> edits.move(names));
  }

  /**
   * Removes faces by their {@link Member#id}. A person with none left, here or in an album, goes.
   */
  public void remove(List<Long> faces) {
    act("the last removal of faces", edits -> edits.remove(faces));
  }

  /**
   * Takes back the last enrolment, correction or other change of the user's, in the gallery or its
   * album, and tells in words what that was. There is none right after an undo or {@link #forget}.
   */
  public Optional<String> undo() {
    return store.undo();
  }

  /**
   * Removes a person's name, faces, vectors and share of the fitted model from the file's bytes,
   * and leaves nothing to undo. A fixed model stays as the user trained it.
   */
  public void forget(String name) {
    store.erase(tables -> edits(tables).forget(name));
  }

  private void act(String action, Consumer<PeopleEdits> change) {
    store.act(action, tables -> change.accept(edits(tables)));
  }

  private PeopleEdits edits(Tables tables) {
    return new PeopleEdits(tables, file());
  }

  /** The file's tables. */
  @Internal
  public Store store() {
    return store;
  }

  /** Stores the model if it had to be fitted, so that the next program need not fit it again. */
  @Override
  public void close() {
    store.close();
  }
}
