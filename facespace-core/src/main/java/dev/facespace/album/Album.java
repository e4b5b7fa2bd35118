package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.data.Names;
import dev.facespace.detect.BlazeFace;
import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Groupings;
import dev.facespace.gallery.Groupings.Census;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.gallery.Sightings;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Folders of photos, sorted by person. The index lies in a gallery's file, and the gallery's people
 * give the groups their names. The photos are only ever read. Thread-safe, with nothing to close.
 *
 * <pre>{@code
 * try (Gallery gallery = Gallery.open(Path.of("family.faces"))) {
 *   Album album = Album.in(gallery);
 *   album.update(List.of(Path.of("Pictures")), note -> System.err.println(note.message()));
 *   album.name(album.groups().get(0).number(), "Ada");
 *   album.find("Ada").forEach(face -> System.out.println(face.file()));
 * }
 * }</pre>
 *
 * <p>A correction takes effect at once and lasts. What follows from it for other faces shows after
 * the next {@link #update} or {@link #regroup}. An unknown number of a face or group gives a {@link
 * NotFoundException}.
 */
public final class Album {
  private final Gallery gallery;
  private final Sightings index;
  private final Naming naming;
  private final int minFace;

  private Album(Gallery gallery, int minFace) {
    this.gallery = gallery;
    this.index = gallery.sightings();
    this.naming = new Naming(gallery);
    this.minFace = minFace;
  }

  /** The album that a gallery indexes, which is empty until its first {@link #update}. */
  public static Album in(Gallery gallery) {
    return new Album(gallery, 0);
  }

  /** Looks for faces down to this size, also in photos that were searched differently before. */
  public Album withMinFace(int pixels) {
    var unused = BlazeFace.standard().withMinFace(pixels);
    return new Album(gallery, pixels);
  }

  /**
   * Reads the folders' new and changed photos, drops those that have gone, and regroups if anything
   * has changed. Other folders that the gallery has indexed stay as they are.
   *
   * @param listener hears of progress and of unreadable photos. If it throws, the update stops, and
   *     the next one goes on from there.
   */
  public Changes update(List<Path> folders, Intake.Listener listener) {
    List<Path> real = folders.stream().map(Album::realPath).distinct().toList();
    Changes changes = new Scan(index.photos(), recipe(), minFace, listener).run(real);
    regroup(listener);
    return changes;
  }

  static Path realPath(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw FacespaceException.reading(folder, e);
    }
  }

  /**
   * The recipe itself, if an album can be sorted with it.
   *
   * @throws FacespaceException if its labels are not people
   */
  public static Recipe checked(Recipe recipe) {
    if (!recipe.namesPeople()) {
      throw new FacespaceException(
          "The recipe '%s' does not tell people apart. Use another recipe or gallery."
              .formatted(recipe.name()));
    }
    return recipe;
  }

  private Recipe recipe() {
    Recipe recipe = checked(gallery.recipe());
    return minFace == 0 || !recipe.findsFaces()
        ? recipe
        : recipe.withFinder(BlazeFace.standard().withMinFace(minFace));
  }

  /** Groups and names the stored faces again, if they, the corrections or the gallery changed. */
  public void regroup(Progress progress) {
    Groupings stored = index.groupings();
    while (!stored.areCurrent()) {
      Census census = stored.census();
      Likeness likeness = gallery.recipe().likeness();
      stored.store(census, Regrouping.of(census, stored.enrolled(likeness), likeness, progress));
    }
  }

  /** Takes one of {@link #folders}, which need not exist, out of the index with its corrections. */
  public void drop(Path folder) {
    Path real = Files.exists(folder) ? realPath(folder) : folder.toAbsolutePath().normalize();
    if (!folders().contains(real)) {
      throw new NotFoundException(
          "%s does not index %s, but %s.".formatted(gallery.file(), folder, folders()));
    }
    index.photos().eraseFolder(real);
  }

  /** The folders that have been indexed, by their real paths. */
  public List<Path> folders() {
    return index.photos().folders();
  }

  /** Every face, the most typical of their groups first. */
  public List<Sighting> faces() {
    return index.all();
  }

  public Sighting face(long id) {
    return index.get(id);
  }

  /** The groups of two or more faces, the largest first. */
  public List<Group> groups() {
    return Group.of(faces());
  }

  public Group group(int number) {
    List<Sighting> faces = index.inGroup(number);
    if (faces.isEmpty()) {
      throw new NotFoundException(
          "The album in %s has no group %d. 'album show' lists the numbers."
              .formatted(gallery.file(), number));
    }
    return new Group(number, faces.get(0).name(), faces);
  }

  /** The faces that are in no group. The gallery may still know their names. */
  public List<Sighting> alone() {
    return faces().stream().filter(face -> face.group().isEmpty()).toList();
  }

  /** A square picture of a face, which is cut from its photo: the index holds no pixels. */
  public static Image thumbnail(Sighting face, int side) {
    Image photo = Image.read(face.file());
    Size size = new Size(side, side);
    return face.face().equals(Face.whole(photo))
        ? photo.fittedInto(size)
        : new Framing(size, 0.27, 0.42).crop(photo, face.face());
  }

  /** Names a group and enrols its best faces. It joins any other group of that name. */
  public Enrolled name(int group, String name) {
    return naming.name(group(group).faces(), group, Names.clean(name));
  }

  /** Names single faces, which join the group of that name, and enrols the best of them. */
  public Enrolled nameFaces(List<Long> faces, String name) {
    return naming.name(existing(faces), 0, Names.clean(name));
  }

  /** Joins groups, which take the first one's number and any name that one of them has. */
  public void merge(List<Integer> groups) {
    if (Set.copyOf(groups).size() < 2) {
      throw new IllegalArgumentException("A merge needs two or more groups, not " + groups + ".");
    }
    index.corrections().merge(groups.stream().map(g -> group(g).number()).distinct().toList());
  }

  /** Moves faces into a group. */
  public void move(List<Long> faces, int group) {
    List<Sighting> before = existing(faces);
    index.corrections().move(faces, group(group).number());
    naming.withdraw(before);
  }

  /** Says that faces show one other person, and gives the number of their new group. */
  public int split(List<Long> faces) {
    List<Sighting> before = existing(faces);
    int group = index.corrections().split(faces);
    naming.withdraw(before);
    return group;
  }

  /** "Not this person": the faces leave their groups and names, and never return by themselves. */
  public void reject(List<Long> faces) {
    List<Sighting> before = existing(faces);
    index.corrections().reject(faces);
    naming.withdraw(before);
  }

  private List<Sighting> existing(List<Long> faces) {
    if (faces.isEmpty()) {
      throw new IllegalArgumentException("No face was given, but one or more are needed.");
    }
    return faces.stream().distinct().map(index::get).toList();
  }

  /** The faces of an enrolled person, the most typical first. */
  public List<Sighting> find(String name) {
    String clean = Names.clean(name);
    if (!naming.isEnrolled(clean)) {
      throw new NotFoundException(
          "%s has nobody named %s. Name a group first, or search by a photo."
              .formatted(gallery.file(), clean));
    }
    regroup(Progress.NONE);
    return index.named(clean);
  }

  /**
   * The faces of the person in a picture, the most typical first.
   *
   * @throws FacespaceException if it shows no face, or none is clearly its subject
   */
  public List<Sighting> find(Image example) {
    Recipe recipe = recipe();
    Intake.Faces faces = new Intake(recipe).faces(example);
    Specimen subject =
        faces
            .subject()
            .orElseThrow(
                () ->
                    new FacespaceException(
                        "The example shows %d faces. Use a photo of the person alone."
                            .formatted(faces.all().size())));
    regroup(Progress.NONE);
    Matrix signature = recipe.likeness().signatures(List.of(subject.appearance()));
    Set<Long> found = Search.like(signature, index.groupings().census(), recipe.likeness());
    return faces().stream().filter(face -> found.contains(face.id())).toList();
  }
}
