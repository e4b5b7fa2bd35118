package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Query;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default recipe and strictness on news photos. */
class RealPhotosTest {
  @TempDir Path root;

  private static String person(Sighting face) {
    return String.valueOf(face.file().getFileName()).replaceAll("_\\d+\\.jpg", "");
  }

  @Test
  void fivePeopleAmongStrangersAreGroupedNamedFoundAndForgotten() throws IOException {
    Map<String, List<Path>> byName =
        Source.read(TestData.path("lfw/people")).stream()
            .collect(
                Collectors.groupingBy(
                    Labelled::name, Collectors.mapping(Labelled::file, Collectors.toList())));
    List<String> people = byName.keySet().stream().sorted().limit(5).toList();
    List<Path> files =
        new ArrayList<>(Pictures.find(TestData.path("lfw/strangers")).subList(0, 20));
    people.forEach(name -> files.addAll(Objects.requireNonNull(byName.get(name)).subList(0, 5)));
    Path photos = Files.createDirectory(root.resolve("photos"));
    for (Path file : files) {
      Files.copy(file, photos.resolve(file.getFileName()));
    }
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      List<Group> groups = album.groups().stream().filter(g -> g.faces().size() >= 4).toList();
      assertThat(groups)
          .extracting(
              group -> group.faces().stream().map(RealPhotosTest::person).distinct().toList())
          .containsExactlyInAnyOrderElementsOf(people.stream().map(List::of).toList());

      List<Sighting> faces = groups.get(0).faces();
      Image example = Image.read(faces.get(0).file());
      assertThat(album.find(example)).isEqualTo(faces);
      album.name(groups.get(0).number(), "Ada");
      List<Sighting> found = album.find("Ada");
      assertThat(found.subList(0, faces.size()))
          .extracting(Sighting::id)
          .hasSameElementsAs(faces.stream().map(Sighting::id).toList());
      for (Sighting more : found.subList(faces.size(), found.size())) {
        assertThat(gallery.identify(Image.read(more.file())))
            .anyMatch(one -> one.name().isPresent());
      }
      assertThat(gallery.identify(example).get(0).name()).contains("Ada");

      int before = album.faces().size();
      gallery.forget("Ada");
      album.update(List.of(photos), Intake.Listener.STRICT);
      assertThat(album.find(example)).isEmpty();
      assertThat(album.faces()).hasSize(before - faces.size());
    }
  }

  private static List<Path> photosOf(String person) {
    return Pictures.find(TestData.path("lfw/people/" + person));
  }

  @Test
  void photoStripsAndSinglePhotosOfOneManAreOneGroup() throws IOException {
    List<Path> own = photosOf("Tony_Blair");
    Path photos = Files.createDirectory(root.resolve("photos"));
    for (int strip = 0; strip < 3; strip++) {
      Canvas canvas = Canvas.blank(new Size(150, 3 * 170), Canvas.WHITE);
      for (int frame = 0; frame < 3; frame++) {
        // One sitting: the head moves a little from frame to frame.
        Image head = Image.read(own.get(3 * strip + 2)).crop(new Box(46 + 4 * frame, 40, 150, 170));
        canvas.draw(frame == 1 ? head.mirrored() : head, 0, 170 * frame);
      }
      canvas.toImage().write(photos.resolve("strip" + strip + ".jpg"));
    }
    for (Path file : own.subList(9, 13)) {
      Files.copy(file, photos.resolve(file.getFileName()));
    }
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      assertThat(album.groups()).extracting(Group::size).containsExactly(13);
      album.name(album.groups().get(0).number(), "Tony");
      assertThat(album.find("Tony").stream().map(Sighting::file).distinct()).hasSize(7);
    }
  }

  @Test
  void findListsEveryPhotoInWhichIdentifyRightlyNamesThePerson() throws IOException {
    Path photos = Files.createDirectory(root.resolve("photos"));
    List<Path> people;
    try (Stream<Path> folders = Files.list(TestData.path("cfp"))) {
      people = folders.filter(Files::isDirectory).sorted().limit(12).toList();
    }
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      // Profiles are recognised less surely than grouping asks for.
      for (Path person : people) {
        String name = String.valueOf(person.getFileName());
        List<Path> own = Pictures.find(person);
        gallery.enroll(name, Image.read(own.get(0)));
        for (int shot = own.size() - 5; shot < own.size(); shot++) {
          Files.copy(own.get(shot), photos.resolve(name + "-" + shot + ".jpg"));
        }
      }
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      Query lenient = Query.DEFAULT.withFalseAcceptRate(0.05);
      Map<String, List<Path>> named = new TreeMap<>();
      for (Path file : Pictures.find(photos.toRealPath())) {
        for (Identification found : gallery.identify(Image.read(file), lenient)) {
          found
              .name()
              .filter(String.valueOf(file.getFileName())::startsWith)
              .ifPresent(n -> named.computeIfAbsent(n, k -> new ArrayList<>()).add(file));
        }
      }
      assertThat(named).hasSizeGreaterThan(people.size() / 2);
      named.forEach(
          (name, files) ->
              assertThat(album.find(name, lenient)).extracting(Sighting::file).containsAll(files));
    }
  }

  @Test
  void aGroupPhotoKeepsItsFacesWhenItIsTurnedShrunkAndConverted() throws IOException {
    Path photos = Files.createDirectory(root.resolve("photos"));
    Path file = Files.copy(Pictures.find(TestData.path("groups")).get(0), photos.resolve("a.jpg"));
    Image photo = Image.read(file);
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      List<Sighting> before = album.faces();
      album.nameFaces(List.of(before.get(0).id()), "Ada");
      Files.delete(file);
      Affine turn = new Affine(0, -0.8, 0.8 * photo.height(), 0.8, 0, 0);
      Size size = new Size((int) (0.8 * photo.height()), (int) (0.8 * photo.width()));
      photo.warp(turn, size).write(photos.resolve("b.png"));
      album.update(List.of(photos), Intake.Listener.STRICT);
      assertThat(before)
          .hasSizeGreaterThan(2)
          .allMatch(
              old ->
                  album.face(old.id()).face().box().overlap(turn.bounds(old.face().box())) > 0.6);
      assertThat(album.find("Ada")).extracting(Sighting::id).containsExactly(before.get(0).id());
    }
  }
}
