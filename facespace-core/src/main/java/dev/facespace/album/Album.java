package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Internal;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.Groups;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.StoredPaths;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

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
 * <p>A correction takes effect at once and lasts, unless {@link Gallery#undo} takes it back. What
 * follows from it for other faces shows after the next {@link #update} or {@link #regroup}. An
 * unknown number of a face or group gives a {@link NotFoundException}.
 */
public final class Album {
  /** Up to so many faces, grouping them afresh after every change takes a second or two. */
  private static final int SMALL = 10_000;

  private final Gallery gallery;
  private final Store store;
  private final int minFace;
  private final boolean readsVideos;
  private final int small;

  /** An album of more than {@code small} faces goes on from its present groups after a change. */
  Album(Gallery gallery, int minFace, boolean readsVideos, int small) {
    this.gallery = gallery;
    this.store = gallery.store();
    this.minFace = minFace;
    this.readsVideos = readsVideos;
    this.small = small;
  }

  /** The album that a gallery indexes, which is empty until its first {@link #update}. */
  public static Album in(Gallery gallery) {
    return new Album(gallery, 0, true, SMALL);
  }

  /** Looks for faces down to this size, also in photos that were searched differently before. */
  public Album withMinFace(int pixels) {
    return new Album(gallery, Detector.checkedMinFace(pixels), readsVideos, small);
  }

  /** Reads no new video. Those that have been read stay. */
  public Album withoutVideos() {
    return new Album(gallery, minFace, false, small);
  }

  /**
   * Reads the folders' new and changed photos, videos and tags, drops those that have gone, and
   * regroups if anything has changed. Other folders that the gallery has indexed stay as they are,
   * and so does one that is now empty or cannot be read.
   *
   * @param listener hears of progress and of unreadable photos. If it throws, the update stops, and
   *     the next one goes on from there.
   */
  public Changes update(List<Path> folders, Intake.Listener listener) {
    List<Path> real = folders.stream().map(this::resolve).distinct().toList();
    Optional<VideoDecoder> videos = VideoDecoder.installed().filter(any -> readsVideos);
    Changes changes = new Scan(store, recipe(), minFace, videos, listener).run(real);
    regroup(listener);
    return changes;
  }

  /** A folder's real path. One that has been indexed need not exist. */
  private Path resolve(Path folder) {
    Path real = asFarAsItExists(folder);
    return folders().contains(real) ? real : realPath(folder);
  }

  /** The real path of a folder's nearest existing parent, and the rest as it is given. */
  public static Path asFarAsItExists(Path folder) {
    Path path = folder.toAbsolutePath();
    Path parent = path.getParent();
    return Files.exists(path) || parent == null
        ? realPath(path)
        : asFarAsItExists(parent).resolve(path.getFileName()).normalize();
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
    Recipe recipe = checked(gallery.recipe()).requireNetwork(gallery.file().toString());
    return minFace == 0 || !recipe.findsFaces()
        ? recipe
        : recipe.withFinder(recipe.detector().withMinFace(minFace));
  }

  /** Groups and names the stored faces again, if they, the corrections or the gallery changed. */
  public void regroup(Progress progress) {
    while (!store.read(tables -> tables.groups().areCurrent())) {
      AlbumChange change = store.read(AlbumChange::of);
      GroupReader reader =
          new GroupReader(change, groups -> store.read(tables -> change.read(tables, groups)));
      Groups.Grouping outcome = Regrouping.of(change, reader, small, progress);
      store.write(tables -> tables.groups().replace(change, outcome));
    }
  }

  /** Takes one of {@link #folders}, which need not exist, out of the index with its corrections. */
  public void drop(Path folder) {
    Path real = asFarAsItExists(folder);
    if (!folders().contains(real)) {
      throw new NotFoundException(
          "%s does not index %s, but %s.".formatted(gallery.file(), folder, folders()));
    }
    store.act("dropping " + folder, tables -> tables.files().dropFolder(StoredPaths.place(real)));
  }

  /** The folders that have been indexed, by their real paths. */
  public List<Path> folders() {
    return List.copyOf(store.read(tables -> tables.files().folders()).values());
  }

  /** Every face, once for each copy of its photo, the most typical of their groups first. */
  public List<Sighting> faces() {
    return read(FaceLookup::all);
  }

  /** The faces that {@link #ignore} has put out of sight. */
  public List<Sighting> ignored() {
    return read(FaceLookup::ignored);
  }

  public Sighting face(long id) {
    return read(lookup -> lookup.copies(id)).get(0);
  }

  /** The groups of two or more faces, those that matter most first. */
  public List<Group> groups() {
    return Group.of(faces());
  }

  public Group group(int number) {
    List<Sighting> faces = read(lookup -> lookup.inGroup(number));
    return new Group(number, faces.get(0).name(), faces);
  }

  /** The faces that are in no group. The gallery may still know their names. */
  public List<Sighting> alone() {
    return faces().stream().filter(face -> face.group().isEmpty()).toList();
  }

  /** A square picture of a face, which is cut from its photo: the index holds no pixels. */
  public static Image thumbnail(Sighting face, int side) {
    return thumbnail(face.picture(), face.face(), side);
  }

  @Internal
  public static Image thumbnail(Image photo, Face face, int side) {
    Size size = new Size(side, side);
    return face.equals(Face.whole(photo))
        ? photo.fittedInto(size)
        : new Framing(size, 0.27, 0.42).crop(photo, face);
  }

  /**
   * Names a group and enrols its best faces. If it has a name, a new one renames that person
   * throughout the gallery. If somebody else has the name, the faces join theirs.
   */
  public Enrolled name(int group, String name) {
    String clean = Names.clean(name);
    return Corrections.make(
        store, "naming group " + group + " " + clean, edit -> edit.name(group, clean));
  }

  /** Whether somebody in the gallery has this name. */
  public boolean knows(String name) {
    String clean = Names.clean(name);
    return gallery.people().stream().anyMatch(person -> person.name().equals(clean));
  }

  /** Names single faces and enrols the best of them. The rest of their groups is somebody else. */
  public Enrolled nameFaces(List<Long> faces, String name) {
    String clean = Names.clean(name);
    return Corrections.make(
        store, "naming faces as " + clean, edit -> edit.nameFaces(faces, clean));
  }

  /** Joins groups, which take the first one's number and any name that one of them has. */
  public void merge(List<Integer> groups) {
    if (Set.copyOf(groups).size() < 2) {
      throw new IllegalArgumentException("A merge needs two or more groups, not " + groups + ".");
    }
    change("merging groups " + groups, edit -> edit.merge(groups));
  }

  /** Moves faces into a group. */
  public void move(List<Long> faces, int group) {
    change("moving faces into group " + group, edit -> edit.move(faces, group));
  }

  /** Says that faces show one other person, and gives the number of their new group. */
  public int split(List<Long> faces) {
    return Corrections.make(store, "splitting off faces", edit -> edit.split(faces));
  }

  /** "Not this person": the faces leave their groups and names, and never return by themselves. */
  public void reject(List<Long> faces) {
    change("rejecting faces", edit -> edit.reject(faces));
  }

  /** The same for faces that need not be in the person's group, such as {@link #find} may give. */
  public void reject(List<Long> faces, String name) {
    String clean = Names.clean(name);
    change("rejecting faces from " + clean, edit -> edit.reject(faces, clean));
  }

  /** Puts faces out of sight, until they are named or moved. */
  public void ignore(List<Long> faces) {
    change("ignoring faces", edit -> edit.ignore(faces));
  }

  /** Questions whose answers would join groups or name faces, the best first. */
  public List<Suggestion> suggestions() {
    regroup(Progress.NONE);
    // The search comes after the transaction, so that it holds up no writer.
    return store
        .read(
            tables ->
                new Suggestions(
                    AlbumSnapshot.of(tables), new FaceLookup(tables, gallery.file()).all()))
        .best();
  }

  /** Says whether a face without a name, and its group, is who another is. A no lasts too. */
  public void answer(long face, long other, boolean same) {
    change("the last answer", edit -> edit.answer(face, other, same));
  }

  private void change(String action, Consumer<Corrections> work) {
    Corrections.make(
        store,
        action,
        edit -> {
          work.accept(edit);
          return edit;
        });
  }

  private <T> T read(Function<FaceLookup, T> work) {
    return FaceLookup.read(gallery, work);
  }

  public List<Sighting> find(String name) {
    return find(name, Query.DEFAULT);
  }

  /**
   * A person's faces: their group, the most typical first, and then other faces to which {@link
   * Gallery#identify} gives the name under this query, unless a correction or their group rules it
   * out.
   */
  public List<Sighting> find(String name, Query query) {
    return search(List.of(name), query);
  }

  /** These people's faces in the photos and videos that show them all, the oldest first. */
  public List<Sighting> find(List<String> names, Days days, Query query) {
    return days.select(search(names, query));
  }

  /**
   * The faces of the person in a picture, the most typical first.
   *
   * @throws FacespaceException if it shows no face, or none is clearly its subject
   */
  public List<Sighting> find(Image example) {
    regroup(Progress.NONE);
    Set<Long> found = ExampleSearch.like(example, recipe(), store.read(AlbumSnapshot::of));
    return faces().stream().filter(face -> found.contains(face.id())).toList();
  }

  private List<Sighting> search(List<String> names, Query query) {
    regroup(Progress.NONE);
    return new NameSearch(gallery, query)
        .together(names.stream().map(Names::clean).distinct().toList());
  }
}
