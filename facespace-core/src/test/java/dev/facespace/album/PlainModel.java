package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Sighting;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a user has said, in maps. A face goes by its photo's name, and a person by a number. */
final class PlainModel {
  record Denial(String face, int person) {}

  final Map<String, Integer> is = new HashMap<>();
  final Set<Denial> isNot = new HashSet<>();
  final Set<String> ignored = new HashSet<>();
  final Set<String> forgotten = new HashSet<>();
  final Map<Integer, String> names = new HashMap<>();
  private int people;

  PlainModel copy() {
    PlainModel copy = new PlainModel();
    copy.is.putAll(is);
    copy.isNot.addAll(isNot);
    copy.ignored.addAll(ignored);
    copy.forgotten.addAll(forgotten);
    copy.names.putAll(names);
    copy.people = people;
    return copy;
  }

  int newPerson() {
    return ++people;
  }

  Optional<Integer> named(String name) {
    return names.keySet().stream().filter(person -> names.get(person).equals(name)).findFirst();
  }

  int obtain(String name) {
    int person = named(name).orElseGet(this::newPerson);
    names.put(person, name);
    return person;
  }

  Set<String> facesOf(int person) {
    return is.keySet().stream().filter(face -> is.get(face) == person).collect(Collectors.toSet());
  }

  void say(String face, int person) {
    Integer before = is.put(face, person);
    if (before != null) {
      isNot.add(new Denial(face, before));
    }
    isNot.remove(new Denial(face, person));
    ignored.remove(face);
  }

  void merge(int person, int into) {
    if (person != into) {
      is.replaceAll((face, own) -> own == person ? into : own);
      extendDenials(person, into);
      isNot.removeIf(denial -> denial.person() == person);
      names.remove(person);
    }
  }

  void extendDenials(int person, int other) {
    Set.copyOf(isNot).stream()
        .filter(denial -> denial.person() == person)
        .forEach(denial -> isNot.add(new Denial(denial.face(), other)));
    facesOf(other).forEach(face -> isNot.remove(new Denial(face, other)));
  }

  void rename(int person, String name) {
    named(name).ifPresent(other -> merge(other, person));
    names.put(person, name);
  }

  /** The faces that the user sees in one group are one person, of the name that it shows. */
  int confirm(Collection<String> faces, Optional<String> name) {
    Optional<Integer> said = faces.stream().filter(is::containsKey).map(is::get).findFirst();
    int person = name.map(this::obtain).or(() -> said).orElseGet(this::newPerson);
    said.ifPresent(other -> merge(other, person));
    faces.forEach(face -> say(face, person));
    return person;
  }

  void forget(int person, Collection<String> faces) {
    forgotten.addAll(faces);
    is.keySet().removeAll(faces);
    ignored.removeAll(faces);
    isNot.removeIf(denial -> denial.person() == person || faces.contains(denial.face()));
    names.remove(person);
  }

  void assertNotContradictedBy(List<Sighting> faces, String history) {
    for (Sighting face : faces) {
      Integer person = is.get(photoOf(face));
      String context = photoOf(face) + " after " + history;
      assertThat(face.confirmed()).as(context).isEqualTo(person != null);
      if (names.containsKey(person)) {
        assertThat(face.name()).as(context).contains(names.get(person));
      }
      face.name()
          .map(name -> new Denial(photoOf(face), named(name).orElseThrow()))
          .ifPresent(claim -> assertThat(isNot).as(context).doesNotContain(claim));
      for (Sighting other : faces) {
        Integer theirs = is.get(photoOf(other));
        boolean together =
            face.id() == other.id()
                || (face.group().isPresent() && face.group().equals(other.group()));
        if (theirs != null && person != null) {
          assertThat(together).as(context).isEqualTo(theirs.equals(person));
        } else if (theirs != null && isNot.contains(new Denial(photoOf(face), theirs))) {
          assertThat(together).as(context).isFalse();
        }
      }
    }
  }

  static String photoOf(Sighting face) {
    return photoOf(face.file());
  }

  static String photoOf(Path file) {
    return String.valueOf(file.getFileName()).split("[~.]", -1)[0];
  }
}
