package dev.facespace.album;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds people by name: the faces of their groups, and other faces to which {@link
 * Gallery#identify} gives the name. Grouping is stricter than that, since one wrong face draws
 * others after it.
 *
 * <p>The model needs more of a face than its signature, so photos are read again: the likeliest
 * first, and only until a batch of them has given nothing.
 */
final class NameSearch {
  /** A face is read again up to this stranger chance: ten times the default false-accept rate. */
  private static final double PLAUSIBLE = 0.1;

  /** The same if the rest of its group is somebody else. Grouping joins a pair at about this. */
  private static final double STRIKING = 1e-4;

  /** Photos in a batch: under a second of reading. */
  private static final int BATCH = 16;

  private final Gallery gallery;
  private final Query query;
  private final AlbumSnapshot snapshot;

  NameSearch(Gallery gallery, Query query) {
    this.gallery = gallery;
    this.query = query;
    this.snapshot = gallery.store().read(AlbumSnapshot::of);
  }

  /** These people's faces in the files that show them all. */
  List<Sighting> together(List<String> names) {
    List<List<Sighting>> people = names.stream().map(this::named).toList();
    List<Sighting> found = people.stream().flatMap(List::stream).toList();
    Set<Path> files = filesOf(found);
    people.forEach(own -> files.retainAll(filesOf(own)));
    return found.stream().filter(face -> files.contains(face.file())).toList();
  }

  private static Set<Path> filesOf(List<Sighting> faces) {
    return faces.stream().map(Sighting::file).collect(Collectors.toCollection(HashSet::new));
  }

  private List<Sighting> named(String name) {
    int person = FaceLookup.read(gallery, lookup -> lookup.person(name));
    List<Sighting> found = new ArrayList<>(FaceLookup.read(gallery, lookup -> lookup.of(person)));
    List<Long> candidates =
        candidates(person, found.stream().map(Sighting::id).collect(Collectors.toSet()));
    for (int from = 0, before = -1;
        from < candidates.size() && found.size() > before;
        from += BATCH) {
      before = found.size();
      Model model = gallery.model();
      Parallel.stream(
          candidates.subList(from, Math.min(from + BATCH, candidates.size())),
          face -> getsName(face, name, model) ? renamed(face, name) : List.<Sighting>of(),
          found::addAll);
    }
    return found;
  }

  /**
   * The faces to identify, the likeliest first: one of each photo in which the person is not found
   * already, and none that the user has ruled out.
   */
  private List<Long> candidates(int person, Set<Long> found) {
    List<Entry> faces = snapshot.faces();
    double[] chances = snapshot.strangerChances(faces, person);
    Map<Integer, Integer> votes = new HashMap<>();
    for (int i = 0; i < chances.length; i++) {
      votes.merge(faces.get(i).group(), chances[i] <= PLAUSIBLE ? 1 : -1, Integer::sum);
    }
    votes.replaceAll((group, lead) -> snapshot.hasName(group) ? -1 : lead);
    votes.remove(0);
    Set<Long> photos = new HashSet<>();
    faces.stream().filter(face -> found.contains(face.id())).forEach(f -> photos.add(f.photo()));
    return IntStream.range(0, chances.length)
        .filter(
            i ->
                chances[i]
                    <= (votes.getOrDefault(faces.get(i).group(), 0) < 0 ? STRIKING : PLAUSIBLE))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> chances[i]))
        .map(faces::get)
        .filter(face -> snapshot.mayBe(face, person) && photos.add(face.photo()))
        .map(Entry::id)
        .toList();
  }

  private boolean getsName(long face, String name, Model model) {
    List<PhotoFile> copies = gallery.store().read(tables -> tables.files().showing(face));
    return PhotoFile.firstRead(copies, (file, photo) -> file.specimens(model.recipe(), photo))
        .flatMap(probe -> model.identify(probe, query).get(0).name())
        .equals(Optional.of(name));
  }

  private List<Sighting> renamed(long id, String name) {
    return FaceLookup.read(gallery, lookup -> lookup.copies(id)).stream()
        .map(
            one ->
                new Sighting(
                    id,
                    one.file(),
                    one.face(),
                    one.group(),
                    Optional.of(name),
                    false,
                    one.taken(),
                    one.seconds()))
        .toList();
  }
}
