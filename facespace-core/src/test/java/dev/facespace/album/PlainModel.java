package dev.facespace.album;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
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
}
