import { html, nothing } from 'lit';
import type { Drawing } from '../frame/markup.js';
import '../frame/still-frame.js';
import { warning } from '../states.js';
import { PictureViewer } from './picture-viewer.js';

/** The base of the viewers whose picture is SVG. */
export abstract class DrawingViewer extends PictureViewer<string> {
  protected abstract get drawing(): Drawing | undefined;

  protected override willUpdate(): void {
    this.size = this.drawing;
  }

  protected override renderBody(): unknown {
    return [this.drawing?.hasRemoteParts ? warning(this.t('viewers.remoteParts')) : nothing, super.renderBody()];
  }

  protected renderPicture(): unknown {
    return html`<viewer-frame .markup=${this.drawing} .label=${this.fileName}></viewer-frame>`;
  }
}
