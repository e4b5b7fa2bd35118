package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avdevice.avdevice_register_all;

import dev.facespace.FacespaceException;
import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.platform.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A camera on this machine, by number or by the system's name for it. */
final class CameraSource extends VideoSource {
  private final String camera;

  CameraSource(String camera) {
    this.camera = camera;
  }

  @Override
  void open(Demuxer demuxer) {
    boolean numbered = camera.matches("\\d+");
    if (Host.isMac()) {
      open(demuxer, camera + ":none", "avfoundation", Map.of("framerate", "30"));
    } else if (Host.isWindows()) {
      open(demuxer, numbered ? camera : "video=" + camera, numbered ? "vfwcap" : "dshow", Map.of());
    } else {
      String device = numbered ? "/dev/video" + camera : camera;
      if (!Files.exists(Path.of(device))) {
        throw new FacespaceException(
            "There is no camera at %s. Connect one, or choose another, such as camera:1."
                .formatted(device));
      }
      open(demuxer, device, "v4l2", Map.of());
    }
  }

  private void open(Demuxer demuxer, String device, String driver, Map<String, String> options) {
    try {
      // Only a camera loads this library, which needs some of the system's.
      avdevice_register_all();
    } catch (LinkageError e) {
      throw new FacespaceException(
          "Cameras need libxcb, libxcb-shm, libasound and libpulse. Install them, or give the"
              + " camera's stream address.",
          e);
    }
    int status = demuxer.open(device, driver, options);
    if (status < 0) {
      throw new FacespaceException(
          "%s cannot be opened: %s. Check that it is connected, free, and yours to use."
              .formatted(this, Ffmpeg.explain(status)));
    }
  }

  @Override
  boolean isLive(Demuxer demuxer) {
    return true;
  }

  @Override
  public String toString() {
    return "Camera " + camera;
  }
}
