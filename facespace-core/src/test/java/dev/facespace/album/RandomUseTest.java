package dev.facespace.album;

import static dev.facespace.album.PlainModel.photoOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.album.PlainModel.Denial;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.recipe.Person;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded sequences of corrections, file changes and scans, held against a {@link PlainModel} after
 * every step. {@code -Dseeds=N} runs more of them. With an odd seed the album counts as large, and
 * so keeps summaries of its groups.
 */
class RandomUseTest extends AlbumFixture {
  private static final int STEPS = 80;
  private static final List<String> NAMES = List.of("Ann", "Ben", "Cal", "Don", "Eli");

  /** A face that was enrolled, and lies in no album. */
  private static final String ELSEWHERE = "elsewhere";

  /** The state before the last action, with the answers unless the files have changed since. */
  private record Earlier(PlainModel model, Optional<List<Object>> answers) {}

  private final List<String> history = new ArrayList<>();
  private final List<Path> away = new ArrayList<>();
  private Random random = new Random(0);
  private PlainModel model = new PlainModel();
  private Optional<Earlier> earlier = Optional.empty();
  private Set<String> scanned = Set.of();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noStatementIsContradictedAndUndoRestoresTheAnswers(int seed) throws IOException {
    random = new Random(seed);
    if (seed % 2 == 1) {
      album = new Album(gallery, 0, true, 0);
    }
    addShots("dot", 0, 4);
    addShots("eve", 0, 1);
    gallery.enroll("Ben", picture("bea", 99));
    model.say(ELSEWHERE, model.obtain("Ben"));
    scan();
    act("a first name", () -> nameFaces(List.of(face("eve0")), "Eli"));
    for (int step = 0; step < STEPS; step++) {
      step();
      check();
    }
  }

  private void step() throws IOException {
    List<Sighting> some = Stream.generate(this::anyFace).limit(1 + random.nextInt(2)).toList();
    String name = any(NAMES);
    String other = any(NAMES);
    Optional<Integer> group = anyGroup();
    Optional<Integer> second = anyGroup().filter(one -> !group.equals(Optional.of(one)));
    String what = " " + stems(some) + " " + name + " " + other + " " + group + " " + second;
    switch (random.nextInt(20)) {
      case 0, 1 -> group.ifPresent(one -> act("name" + what, () -> name(one, name)));
      case 2 -> act("name faces" + what, () -> nameFaces(some, name));
      case 3 -> second.ifPresent(one -> act("merge" + what, () -> merge(group.orElseThrow(), one)));
      case 4 -> act("split" + what, () -> split(some));
      case 5, 6 -> act("reject" + what, () -> reject(some.get(0)));
      case 7 -> group.ifPresent(one -> act("move" + what, () -> move(some, one)));
      case 8 -> act("rename" + what, () -> rename(name, other));
      case 9 -> act("merge people" + what, () -> mergePeople(name, other));
      case 10 -> act("ignore" + what, () -> ignore(some.get(0)));
      case 11 -> forget(name);
      case 12, 13 -> undo();
      case 14, 15, 16 -> changeAFile();
      default -> scan();
    }
  }

  /** An action that is refused changes nothing, and nor does one that says nothing new. */
  private void act(String action, Runnable work) {
    history.add(action);
    Earlier before = new Earlier(model.copy(), Optional.of(answers()));
    byte[] bytes = bytes();
    try {
      work.run();
    } catch (FacespaceException refusal) {
      history.add(refusal.getMessage());
      assertThat(refusal.getCause()).as("%s", history).isNull();
      assertThat(gallery.file()).hasBinaryContent(bytes);
      model = before.model();
    }
    if (!Arrays.equals(bytes, bytes())) {
      earlier = Optional.of(before);
    }
  }

  private byte[] bytes() {
    try {
      return Files.readAllBytes(gallery.file());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void name(int group, String name) {
    int current = confirm(group);
    int person = model.named(name).filter(one -> !model.facesOf(one).isEmpty()).orElse(current);
    if (person == current) {
      model.rename(person, name);
    } else if (model.facesOf(current).contains(ELSEWHERE)) {
      model.extendDenials(current, person);
      model.facesOf(current).stream()
          .filter(face -> !face.equals(ELSEWHERE))
          .forEach(face -> model.say(face, person));
    } else {
      model.merge(current, person);
    }
    album.name(group, name);
  }

  private void nameFaces(List<Sighting> faces, String name) {
    put(faces, model.obtain(name));
    album.nameFaces(numbers(faces), name);
  }

  private void split(List<Sighting> faces) {
    put(faces, model.newPerson());
    album.split(numbers(faces));
  }

  private void move(List<Sighting> faces, int group) {
    put(faces, confirm(group));
    album.move(numbers(faces), group);
  }

  private void put(List<Sighting> faces, int person) {
    List<String> chosen = faces.stream().map(PlainModel::photoOf).toList();
    for (Sighting face : faces) {
      List<String> fellows = fellows(face);
      boolean theirs =
          face.name().map(model::obtain).equals(Optional.of(person))
              && fellows.stream().allMatch(one -> model.is.getOrDefault(one, person) == person);
      if (!theirs && isWithSomebody(face)) {
        int from = model.confirm(fellows, face.name());
        if (!model.names.containsKey(from) && chosen.containsAll(model.facesOf(from))) {
          model.merge(from, person);
        }
      }
    }
    chosen.forEach(face -> model.say(face, person));
  }

  private void merge(int group, int other) {
    int first = confirm(group);
    int second = confirm(other);
    boolean secondNamed = model.names.containsKey(second);
    model.merge(secondNamed ? first : second, secondNamed ? second : first);
    album.merge(List.of(group, other));
  }

  private void reject(Sighting face) {
    int person = model.confirm(fellows(face), face.name());
    model.is.remove(photoOf(face));
    model.isNot.add(new Denial(photoOf(face), person));
    album.reject(List.of(face.id()));
  }

  private void ignore(Sighting face) {
    model.is.remove(photoOf(face));
    model.ignored.add(photoOf(face));
    album.ignore(List.of(face.id()));
  }

  private void rename(String name, String newName) {
    gallery.rename(name, newName);
    model.rename(model.obtain(name), newName);
  }

  private void mergePeople(String name, String into) {
    gallery.merge(name, into);
    model.merge(model.obtain(name), model.obtain(into));
  }

  /**
   * Faces of which nothing was said may go with the person. Those said not to be theirs may not.
   */
  private void forget(String name) {
    Set<String> going = new HashSet<>(model.named(name).map(model::facesOf).orElse(Set.of()));
    if (going.isEmpty() || album.faces().size() < 12) {
      return;
    }
    history.add("forget " + name);
    int person = model.obtain(name);
    album.faces().stream()
        .filter(face -> face.name().equals(Optional.of(name)))
        .forEach(face -> going.add(photoOf(face)));
    Set<String> lookalikes = stored();
    gallery.forget(name);
    assertThat(gallery.store().read(AlbumChange::of).untouched()).isEmpty();
    lookalikes.removeAll(stored());
    lookalikes.removeAll(going);
    assertThat(lookalikes)
        .as("%s", history)
        .noneMatch(face -> model.isNot.contains(new Denial(face, person)))
        .noneMatch(face -> model.names.containsKey(model.is.get(face)));
    going.addAll(lookalikes);
    model.forget(person, going);
    earlier = Optional.empty();
    addShots("fay" + history.size(), 0, 4);
    scan();
  }

  private void undo() {
    history.add("undo");
    assertThat(gallery.undo().isPresent()).as("%s", history).isEqualTo(earlier.isPresent());
    earlier.ifPresent(before -> model = before.model());
    earlier
        .flatMap(Earlier::answers)
        .ifPresent(answers -> assertThat(answers()).as("%s", history).isEqualTo(answers));
    earlier = Optional.empty();
  }

  private void changeAFile() throws IOException {
    Path file = any(Pictures.find(photos));
    String name = String.valueOf(file.getFileName());
    String stem = name.split("[~.]", -1)[0] + "~" + history.size();
    Path target = photos.resolve(stem + name.substring(name.lastIndexOf('.')));
    int change = random.nextInt(6);
    history.add("change " + change + " of " + name);
    switch (change) {
      case 0 -> Files.move(file, target);
      case 1 -> Files.copy(file, target);
      case 2 -> tag(file);
      case 3 -> convert(file, stem, random.nextInt(4));
      case 4 -> away.add(Files.move(file, root.resolve(target.getFileName())));
      default -> {
        for (Path back : away) {
          Files.move(back, photos.resolve(back.getFileName()));
        }
        away.clear();
      }
    }
  }

  private void scan() {
    history.add("scan");
    Changes changes = update();
    if (changes.read() + changes.moved() + changes.removed() > 0) {
      earlier = earlier.map(before -> new Earlier(before.model(), Optional.empty()));
    }
    scanned = new TreeSet<>(Pictures.find(photos).stream().map(PlainModel::photoOf).toList());
  }

  private void check() {
    List<Sighting> faces = album.faces();
    Set<String> visible = new TreeSet<>(scanned);
    visible.removeAll(model.ignored);
    visible.removeAll(model.forgotten);
    assertThat(faces).as("%s", history).map(PlainModel::photoOf).hasSameElementsAs(visible);
    assertThat(gallery.people())
        .as("%s", history)
        .map(Person::name)
        .hasSameElementsAs(
            model.is.values().stream().map(model.names::get).filter(n -> n != null).toList());
    model.assertNotContradictedBy(faces, history.toString());
    checkSummaries();
  }

  /** Each face is read or lies in one summary, which says what reading its faces would. */
  private void checkSummaries() {
    AlbumChange change = gallery.store().read(AlbumChange::of);
    Map<Long, Entry> unseen = new HashMap<>();
    gallery.store().read(AlbumSnapshot::of).faces().forEach(face -> unseen.put(face.id(), face));
    change.snapshot().faces().forEach(face -> unseen.remove(face.id()));
    for (AlbumChange.Untouched stored : change.untouched()) {
      List<Entry> own = Arrays.stream(stored.summary().faces()).mapToObj(unseen::remove).toList();
      assertThat(own)
          .as("%s", history)
          .doesNotContainNull()
          .allMatch(
              face ->
                  face.group() == stored.group() && stored.refused().containsAll(face.refused()));
      assertThat(stored.summary().sum())
          .as("%s", history)
          .containsExactly(
              own.stream().map(Cluster::new).reduce(Cluster::absorb).orElseThrow().summary().sum(),
              within(1e-3f));
    }
    assertThat(unseen).as("%s", history).isEmpty();
  }

  private List<Object> answers() {
    List<Object> answers = new ArrayList<>(album.faces());
    answers.addAll(album.ignored());
    answers.addAll(gallery.people());
    gallery.people().forEach(person -> answers.addAll(gallery.faces(person.name())));
    if (!gallery.examples().isEmpty()) {
      answers.addAll(gallery.identify(picture("ada", 98)).get(0).candidates());
    }
    return answers;
  }

  private Set<String> stored() {
    return new HashSet<>(
        Stream.concat(album.faces().stream(), album.ignored().stream())
            .map(PlainModel::photoOf)
            .toList());
  }

  private int confirm(int group) {
    Sighting first = album.group(group).faces().get(0);
    return model.confirm(fellows(first), first.name());
  }

  private List<String> fellows(Sighting face) {
    List<Sighting> faces =
        face.group().isPresent() ? album.group(face.group().getAsInt()).faces() : List.of(face);
    return faces.stream().map(PlainModel::photoOf).toList();
  }

  private static boolean isWithSomebody(Sighting face) {
    return face.group().isPresent() || face.name().isPresent() || face.confirmed();
  }

  private Sighting anyFace() {
    return any(album.faces().stream().sorted(Comparator.comparing(Sighting::file)).toList());
  }

  private Optional<Integer> anyGroup() {
    List<Group> groups = album.groups();
    return groups.isEmpty() ? Optional.empty() : Optional.of(any(groups).number());
  }

  private <T> T any(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<Long> numbers(List<Sighting> faces) {
    return faces.stream().map(Sighting::id).toList();
  }
}
