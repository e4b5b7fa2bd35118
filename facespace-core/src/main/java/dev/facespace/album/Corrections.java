package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.Hint;
import dev.facespace.internal.metadata.Tag;
import dev.facespace.internal.store.Groups;
import dev.facespace.internal.store.People;
import dev.facespace.internal.store.Statements;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.Tables;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Turns what the user says about groups into statements about faces, within one action.
 *
 * <p>A correction confirms each group that it takes faces from or joins: all its faces are then
 * said to be one person, with or without a name. Two such people never become one by themselves.
 */
final class Corrections {
  private final Tables tables;
  private final FaceLookup lookup;
  private final People people;
  private final Statements statements;
  private final Groups groups;

  private final Set<Integer> confirmed = new HashSet<>();

  /** The people who had enrolled faces before, and may be left without. */
  private final Set<Integer> enrolled = new HashSet<>();

  /** The people whom tags have given faces. */
  private final Set<Integer> tagged = new TreeSet<>();

  private Corrections(Tables tables, FaceLookup lookup) {
    this.tables = tables;
    this.lookup = lookup;
    this.people = tables.people();
    this.statements = tables.statements();
    this.groups = tables.groups();
  }

  /** Makes corrections as one action, which has these words. */
  static <T> T make(Store store, String action, Function<Corrections, T> work) {
    return store.actAndGet(
        action,
        tables -> {
          Corrections edit = new Corrections(tables, new FaceLookup(tables, store.file()));
          T result = work.apply(edit);
          edit.finish();
          return result;
        });
  }

  /** A new name renames the group's person. Somebody else's gives them the group's faces. */
  Enrolled name(int group, String name) {
    List<Sighting> faces = lookup.inGroup(group);
    int current = confirm(group);
    int person = people.withFaces(name).orElse(current);
    List<Long> own = statements.facesOf(current);
    if (person == current) {
      people.rename(person, name);
    } else if (own.stream().allMatch(tables.faces()::isFromAlbum)) {
      people.merge(current, person);
    } else {
      statements.extendDenials(current, person);
      own.stream().filter(tables.faces()::isFromAlbum).forEach(face -> statements.is(face, person));
      int number = groupOf(person).orElse(group);
      groups.join(group, number);
      groups.assign(number, person);
    }
    return new BestFaces(tables).enrolOrRefuse(faces, person);
  }

  Enrolled nameFaces(List<Long> faces, String name) {
    List<Sighting> chosen = lookup.numbered(faces);
    int person = people.obtain(name);
    put(chosen, person);
    return new BestFaces(tables).enrolOrRefuse(chosen, person);
  }

  void merge(List<Integer> numbers) {
    List<String> names =
        numbers.stream()
            .flatMap(group -> lookup.inGroup(group).get(0).name().stream())
            .distinct()
            .toList();
    if (names.size() > 1) {
      throw new FacespaceException(
          "These groups are %s. If they are one person, give them one name."
              .formatted(String.join(" and ", names)));
    }
    List<Integer> all = numbers.stream().distinct().map(this::confirm).toList();
    int person = names.stream().findFirst().flatMap(people::named).orElse(all.get(0));
    all.forEach(other -> people.merge(other, person));
    groups.assign(numbers.get(0), person);
  }

  void move(List<Long> faces, int group) {
    var unused = lookup.inGroup(group);
    put(lookup.numbered(faces), confirm(group));
  }

  int split(List<Long> faces) {
    return put(lookup.numbered(faces), people.addNameless());
  }

  /** Takes faces from whomever they are with. */
  void reject(List<Long> faces) {
    for (Sighting face : lookup.numbered(faces)) {
      int group = lookup.groupOf(face.id());
      int person = group == 0 ? statements.personOf(face.id()).orElse(0) : confirm(group);
      if (person == 0) {
        String message =
            "Face %d has no group and no name to be rejected from. Check its number, or name the person that it is not.";
        throw new FacespaceException(message.formatted(face.id()));
      }
      statements.isNot(face.id(), person);
    }
  }

  /** Says that faces are not a person, whether or not they are with them. */
  void reject(List<Long> faces, String name) {
    int person = lookup.person(name);
    for (Sighting face : lookup.numbered(faces)) {
      int group = lookup.groupOf(face.id());
      if (groups.label(group).owner() == person) {
        confirm(group);
      }
      statements.isNot(face.id(), person);
    }
  }

  void ignore(List<Long> faces) {
    for (Sighting face : lookup.numbered(faces)) {
      statements.personOf(face.id()).ifPresent(this::watch);
      statements.ignore(face.id());
    }
  }

  /** Takes in a face's tags. Unlike a correction, that says nothing of the rest of its group. */
  void tag(long face, Collection<Tag> tags, Consumer<String> overruled) {
    statements.personOf(face).ifPresent(this::watch);
    tables.tags().apply(face, tags, overruled).ifPresent(tagged::add);
  }

  /** Says whether a face, with its group, is the same person as another face. */
  void answer(long face, long other, boolean same) {
    int group = lookup.groupOf(face);
    List<Sighting> faces = group == 0 ? lookup.copies(face) : lookup.inGroup(group);
    int otherGroup = lookup.groupOf(other);
    if (face == other || (group != 0 && group == otherGroup)) {
      throw new FacespaceException(
          "Faces %s and %s are in one group already. If they show two people, reject one of them."
              .formatted(face, other),
          Hint.REJECT_FACE);
    }
    Optional<String> own = faces.get(0).name();
    if (own.isPresent()) {
      throw new FacespaceException(
          "That suggestion is out of date: face %s is already %s. List the suggestions again."
              .formatted(face, own.get()),
          Hint.SUGGEST);
    }
    Optional<String> name = lookup.copies(other).get(0).name();
    if (name.isEmpty() && otherGroup == 0) {
      throw new FacespaceException(
          "That suggestion is out of date: face %s has no group and no name. List the suggestions again."
              .formatted(other),
          Hint.SUGGEST);
    }
    int person = name.flatMap(people::named).orElseGet(() -> confirm(otherGroup));
    if (same) {
      var unused = put(faces, person);
    } else {
      faces.forEach(one -> statements.isNot(one.id(), person));
    }
  }

  /**
   * Enrols the best faces of those who were tagged and have few, or have lost all that they had.
   */
  private void finish() {
    tagged.removeIf(person -> tables.enrolments().of(person).size() >= BestFaces.MOST);
    enrolled.stream()
        .filter(person -> tables.enrolments().of(person).isEmpty())
        .forEach(tagged::add);
    for (int person : tagged) {
      var unused =
          new BestFaces(tables)
              .enrol(lookup.of(person).stream().filter(Sighting::confirmed).toList());
    }
  }

  /** Gives faces to a person, and tells the number of that person's group. */
  private int put(List<Sighting> faces, int person) {
    Set<Long> ids = new HashSet<>(faces.stream().map(Sighting::id).toList());
    for (int group : ids.stream().map(lookup::groupOf).distinct().toList()) {
      if (group != 0 && !(groups.label(group).owner() == person && groups.isFree(group, person))) {
        int from = confirm(group);
        if (people.nameOf(from).isEmpty() && ids.containsAll(statements.facesOf(from))) {
          people.merge(from, person);
        }
      }
    }
    ids.forEach(face -> statements.is(face, person));
    int number = groupOf(person).orElseGet(groups::add);
    groups.assign(number, person);
    return number;
  }

  private Optional<Integer> groupOf(int person) {
    return groups.of(person).filter(number -> groups.isFree(number, person));
  }

  /** Says that a group's faces are one person, the one that it is named after, and tells who. */
  private int confirm(int group) {
    Groups.Label label = groups.label(group);
    int person = label.owner() == 0 ? people.addNameless() : label.owner();
    if (confirmed.add(group)) {
      lookup.inGroup(group).stream()
          .filter(face -> !face.confirmed())
          .forEach(face -> statements.is(face.id(), person));
      if (label.person() != 0) {
        people.merge(label.person(), person);
      }
      groups.assign(group, person);
      watch(person);
    }
    return person;
  }

  private void watch(int person) {
    if (!tables.enrolments().of(person).isEmpty()) {
      enrolled.add(person);
    }
  }
}
