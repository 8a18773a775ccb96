import javax.swing.*;
import weka.gui.explorer.Explorer;

/** Opens Weka's Explorer, and prints a line as soon as its window is showing and its event queue is idle. */
public class WekaLaunch {
  public static void main(String[] args) throws Exception {
    Explorer.main(new String[0]);
    SwingUtilities.invokeAndWait(() -> java.awt.Toolkit.getDefaultToolkit().sync());
    System.out.println("ready");
    Runtime.getRuntime().halt(0);
  }
}
