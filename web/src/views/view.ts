import type { Shown } from "../state/store";

/** A part of the page that is shown for some states. */
export interface View {
  /** Called at each change of the state while it is shown. */
  show(shown: Shown): void;
  /** Called at each change while it is not. It stops whatever it no longer needs. */
  hide(): void;
}
