// The elements of an open panel, which load together when it first opens.
import '../list/artifact-list.js';
import '../view/artifact-view.js';
import './resizer.js';
