// What a frame must do differently to be a good guest.

/** A sandbox without `allow-forms` withholds the submit event, which is all that the app's forms are for. */
export function allowForms(): void {
  // Enter in a field is a click on its form's first button.
  addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button?.type !== "submit" || !button.form || event.defaultPrevented) return;
    event.preventDefault();
    if (button.form.reportValidity()) {
      button.form.dispatchEvent(
        new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter: button }),
      );
    }
  });
}

/** Bringing something into view also scrolls the parent, whose reader may be elsewhere. */
export function scrollOnlyWithFocus(): void {
  const { scrollIntoView } = Element.prototype;
  Element.prototype.scrollIntoView = function (options) {
    if (document.hasFocus()) scrollIntoView.call(this, options);
  };
}
