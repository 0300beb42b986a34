import { css, type CSSResultGroup } from 'lit';
import { define } from '../../base/define.js';
import type { Drawing } from '../frame/markup.js';
import { DrawingViewer } from '../picture/drawing-viewer.js';
import { Diagram, probeStyles } from './diagram.js';

const styles = css`
  .scroller,
  .zoomed {
    background: none;
    box-shadow: none;
  }
`;

/**
 * A Mermaid diagram.
 *
 * @internal
 */
@define('viewer-diagram')
export class DiagramViewer extends DrawingViewer {
  static override styles: CSSResultGroup = [DrawingViewer.styles, probeStyles, styles];

  protected override largestFit = 1.25;

  readonly #diagram = new Diagram(this, () => this.body, this.fail);

  protected get drawing(): Drawing | undefined {
    return this.#diagram.drawing;
  }

  protected override renderBody(): unknown {
    return [this.#diagram.probe, super.renderBody()];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-diagram': DiagramViewer;
  }
}
