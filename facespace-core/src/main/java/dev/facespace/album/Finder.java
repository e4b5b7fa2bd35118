package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.Store;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Looks for people in an album whose groups are up to date. */
final class Finder {
  private final Gallery gallery;
  private final Store store;

  Finder(Gallery gallery) {
    this.gallery = gallery;
    this.store = gallery.store();
  }

  private <T> T read(Function<FaceLookup, T> work) {
    return store.read(tables -> work.apply(new FaceLookup(tables, gallery.file())));
  }

  List<Sighting> named(String name, Query query) {
    int person = read(lookup -> lookup.person(name));
    List<Sighting> found = new ArrayList<>(read(lookup -> lookup.of(person)));
    Set<Long> ids = found.stream().map(Sighting::id).collect(Collectors.toSet());
    List<Long> candidates = store.read(tables -> NameSearch.candidates(tables, person, ids));
    for (long id : NameSearch.among(candidates, name, gallery, query)) {
      for (Sighting one : read(lookup -> lookup.copies(id))) {
        found.add(
            new Sighting(
                id,
                one.file(),
                one.face(),
                one.group(),
                Optional.of(name),
                false,
                one.taken(),
                one.seconds()));
      }
    }
    return List.copyOf(found);
  }

  /** These people's faces in the files that show them all. */
  List<Sighting> together(List<String> names, Query query) {
    List<Sighting> found = new ArrayList<>();
    Map<Path, Set<String>> shown = new HashMap<>();
    for (String name : names) {
      for (Sighting face : named(name, query)) {
        found.add(face);
        shown.computeIfAbsent(face.file(), file -> new HashSet<>()).add(name);
      }
    }
    return found.stream()
        .filter(face -> shown.getOrDefault(face.file(), Set.of()).containsAll(names))
        .toList();
  }

  List<Sighting> like(Image example, Recipe recipe) {
    Intake.Faces faces = new Intake(recipe).faces(example);
    Specimen subject =
        faces
            .subject()
            .orElseThrow(
                () ->
                    new FacespaceException(
                        "The example shows %d faces. Use a photo of the person alone."
                            .formatted(faces.all().size())));
    Matrix signature = recipe.likeness().signatures(List.of(subject.appearance()));
    Set<Long> found =
        store.read(
            tables -> {
              AlbumSnapshot snapshot = AlbumSnapshot.of(tables);
              return ExampleSearch.like(signature, snapshot, snapshot.likeness(tables));
            });
    return read(FaceLookup::all).stream().filter(face -> found.contains(face.id())).toList();
  }
}
