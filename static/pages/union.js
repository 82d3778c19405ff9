import "../long_work.js";
