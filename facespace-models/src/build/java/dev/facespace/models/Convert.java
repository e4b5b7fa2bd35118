package dev.facespace.models;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fetches the networks' packages and writes each network as an ONNX file. */
public final class Convert {
  private Convert() {}

  /**
   * Takes a folder for the packages, the folder that becomes the jar, and the name of a marker file
   * to leave there once all is written.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path packages = Files.createDirectories(Path.of(arguments[0]));
    Path jar = Path.of(arguments[1]);
    NpmPackage mediaPipe =
        NpmPackage.fetch(
            "@mediapipe/face_detection@0.4.1657300184",
            "a118cde74923dc4435257fbfbb613464a0f58d115dff6314d4ff96c8aebf6419",
            packages);
    NpmPackage faceApi =
        NpmPackage.fetch(
            "@vladmandic/face-api@1.7.15",
            "0d77fffeef362ef9c0939cf6c567f3a2e8e177f114fa257a3270cbd2e509b031",
            packages);

    Path networks = Files.createDirectories(jar.resolve("dev/facespace/models"));
    for (String range : new String[] {"short", "full"}) {
      Files.write(
          networks.resolve("blazeface-" + range + ".onnx"),
          TfLite.toOnnx(mediaPipe.file("face_detection_" + range + "_range.tflite")));
    }

    Files.write(
        networks.resolve("landmarks.onnx"),
        LandmarkNet.toOnnx(Weights.read(faceApi, "face_landmark_68_model")));

    Path licences = Files.createDirectories(jar.resolve("META-INF"));
    Files.write(licences.resolve("LICENSE-face-api"), faceApi.file("LICENSE"));
    Files.write(jar.resolve(arguments[2]), new byte[0]);
  }
}
