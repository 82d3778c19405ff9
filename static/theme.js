// Runs before the page is drawn, so that a chosen theme never flashes.
(() => {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;
  try {
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage can be switched off; the system's theme then holds.
  }

  function apply() {
    root.dataset.theme = chosen ?? (prefersDark.matches ? "dark" : "light");
    root.classList.toggle("dark-mode", root.dataset.theme === "dark"); // Swagger UI's own switch
  }

  root.classList.add("js");
  apply();
  prefersDark.addEventListener("change", apply);

  document.addEventListener("click", ({ target }) => {
    if (target.id === "theme") {
      chosen = root.dataset.theme === "dark" ? "light" : "dark";
      apply();
      try {
        localStorage.setItem("theme", chosen);
      } catch {
        // The choice then lasts for this page only.
      }
    }
  });
})();
