package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.store.Enrolments.Entry;
import dev.facespace.internal.store.People;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Identity;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds and changes people and enrolled faces by the names and numbers that the user typed. */
final class PeopleEdits {
  /** As long as the usual VARCHAR column, and an e-mail address. */
  private static final int LONGEST_KEY = 255;

  private final Tables tables;
  private final People people;
  private final Path file;

  PeopleEdits(Tables tables, Path file) {
    this.tables = tables;
    this.people = tables.people();
    this.file = file;
  }

  /** Somebody who has a face. */
  int person(String name) {
    return people.withFaces(Names.clean(name)).orElseThrow(() -> nobody(name));
  }

  private NotFoundException nobody(String name) {
    return new NotFoundException(
        "%s has nobody named %s. Check the spelling.".formatted(file, name), Hint.LIST_PEOPLE);
  }

  List<Entry> facesOf(String name) {
    return tables.enrolments().of(person(name));
  }

  Entry face(long number) {
    return tables
        .enrolments()
        .numbered(number)
        .orElseThrow(
            () ->
                new NotFoundException(
                    "%s has no face %d. Check the number.".formatted(file, number),
                    Hint.LIST_PEOPLE));
  }

  void rename(String name, String newName) {
    int person = person(name);
    String clean = Names.clean(newName);
    if (people.withFaces(clean).filter(other -> other != person).isPresent()) {
      throw new FacespaceException(
          "%s already has a person named %s. Choose another name, or merge the two."
              .formatted(file, clean));
    }
    people.rename(person, clean);
  }

  /** Gives somebody a key if they have none, and refuses to take them for somebody with another. */
  void confirmKey(Identity person, String key) {
    if (key.isEmpty()) {
      throw new FacespaceException("A key cannot be empty. Give one.");
    }
    if (person.key().filter(own -> !own.equals(key)).isPresent()) {
      throw new FacespaceException(
          "%s in %s has another key. If this is somebody else, give them another name; if not, change the key first."
              .formatted(person.name(), file));
    }
    setKey(person.name(), key);
  }

  void setKey(String name, String key) {
    int person = person(name);
    if (key.length() > LONGEST_KEY || key.codePoints().anyMatch(Character::isISOControl)) {
      throw new FacespaceException(
          "A key may have up to %d characters, and no control character. Give another."
              .formatted(LONGEST_KEY));
    }
    people
        .withKey(key)
        .filter(other -> other.id() != person)
        .ifPresent(
            other -> {
              throw new FacespaceException(
                  "The key %s is %s's in %s. Use that name, or rename them first."
                      .formatted(key, other.name(), file));
            });
    people.setKey(person, Optional.of(key).filter(own -> !own.isEmpty()));
  }

  void merge(String name, String into) {
    people.merge(person(name), person(into));
  }

  void move(Map<Long, String> names) {
    names.forEach(
        (number, name) -> {
          Entry entry = face(number);
          if (entry.member().name().isEmpty()) {
            throw new FacespaceException(
                "Face %d was enrolled as a stranger. Enrol its photo under a name."
                    .formatted(number));
          }
          tables.statements().is(entry.face(), people.obtain(Names.clean(name)));
        });
  }

  void remove(List<Long> numbers) {
    numbers.stream().distinct().forEach(n -> tables.statements().withdraw(face(n).face()));
  }

  /** Also somebody whose name is left only in corrections. */
  void forget(String name) {
    int person = people.named(Names.clean(name)).orElseThrow(() -> nobody(name));
    tables.erasure().erase(person, Forgetting.facesOf(tables, person));
  }
}
