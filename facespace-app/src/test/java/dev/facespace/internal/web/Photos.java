package dev.facespace.internal.web;

import dev.facespace.app.video.VideoWriter;
import dev.facespace.data.Pictures;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Real photos for the tests, and a clip and an album made of them. */
final class Photos {
  static final String FIRST = "Angela_Merkel";
  static final String SECOND = "Andre_Agassi";
  static final String THIRD = "Bill_Gates";

  private static final int SIDE = 200;

  private Photos() {}

  /** The middle of a person's photo, where nobody else shows. */
  static Image of(String person, int shot) {
    Path file = Pictures.find(TestData.path("lfw/people/" + person)).get(shot);
    Size size = new Size(SIDE, SIDE);
    return Image.read(file).crop(new Box(50, 45, 150, 160)).warp(Affine.translation(25, 20), size);
  }

  /** Two photos side by side. */
  static Image pair(Image left, Image right) {
    byte[] both = new byte[2 * SIDE * SIDE];
    byte[][] sides = {left.toGrey().pixels(), right.toGrey().pixels()};
    for (int line = 0; line < 2 * SIDE; line++) {
      System.arraycopy(sides[line % 2], line / 2 * SIDE, both, line * SIDE, SIDE);
    }
    return Image.grey(2 * SIDE, SIDE, both).toRgb();
  }

  static Path save(Image picture, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, picture.toJpeg(95));
  }

  /** One photo of each person in four places of the frame, so that the groups are beyond doubt. */
  static Path album(Path folder, String... people) throws IOException {
    for (int i = 0; i < 4 * people.length; i++) {
      Box frame = new Box(-12 * (i % 4), 0, SIDE + 40, SIDE);
      save(of(people[i / 4], 0).crop(frame), folder.resolve("IMG_" + (1000 + i) + ".jpg"));
    }
    return folder;
  }

  /** Two seconds of one picture. */
  static Path clip(Image picture, Path file) {
    try (VideoWriter writer = VideoWriter.create(file)) {
      for (int frame = 0; frame < 20; frame++) {
        writer.write(frame / 10.0, picture);
      }
    }
    return file;
  }
}
